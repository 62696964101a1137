# Passes only if the models in pallye.toml, with these files, are promoted. See docs/promotion.md.
name: Promotion

on:
  pull_request:
    paths: [pallye.toml, agent/**, evals/pallye/**, rubrics/**, failure_catalog/**, golden/**, reports/**]
  workflow_dispatch:
    inputs:
      first:
        description: This is the first promotion
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: promotion-${{ github.ref }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: make install

      # So that a job which is run again counts the failures of the last one, though nobody has committed them.
      - uses: actions/cache/restore@v4
        with:
          path: reports/history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-

      - name: Are these files already promoted?
        id: verify
        continue-on-error: true
        run: .venv/bin/pallye gate --verify

      - name: Run the gate
        if: steps.verify.outcome != 'success'
        env:
          FIRST: ${{ inputs.first }}
          # The keys of the providers that pallye.toml names.
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
        run: |
          # This only lets the judge read new labels. The gate weighs its card.
          .venv/bin/pallye agreement --disagreements 0 || true
          if [ "$FIRST" = true ]; then set -- --first; fi
          .venv/bin/pallye gate "$@"

      - uses: actions/cache/save@v4
        if: ${{ always() && steps.verify.outcome != 'success' }}
        with:
          path: reports/history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary
        if: ${{ !cancelled() && steps.verify.outcome != 'success' }}
        run: find reports/runs -name summary.md -exec cat {} + >> "$GITHUB_STEP_SUMMARY"

      # The Inspect logs and the stored answers are left out, because they show the holdout.
      - name: Keep the receipt, the history, any review, the report and the JUnit file
        if: ${{ !cancelled() && steps.verify.outcome != 'success' }}
        uses: actions/upload-artifact@v4
        with:
          name: reports
          path: |
            reports/
            !reports/**/*.eval
            !reports/**/*.sqlite*
