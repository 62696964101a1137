# Passes only if the models in pallye.toml, with these files, are promoted. Make `gate` a required check.
# Put the lines of your .env file in the secret PALLYE_ENV, or a provider's key in a secret of its usual name.
name: Promotion

on:
  pull_request:
  merge_group:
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

defaults:
  run:
    shell: bash

jobs:
  gate:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: .pallye/*.txt

      - name: Install the pinned pallye, with its extras
        run: python -m pip install --quiet -r .pallye/requirements.txt

      - name: Set the keys and endpoints
        env:
          PALLYE_ENV: ${{ secrets.PALLYE_ENV }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GOOGLE_API_KEY: ${{ secrets.GOOGLE_API_KEY }}
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        run: |
          printenv PALLYE_ENV > .env || true
          for name in ANTHROPIC_API_KEY GOOGLE_API_KEY OPENAI_API_KEY; do
            if [ -n "${!name:-}" ]; then echo "$name=${!name}" >> .env; fi
          done

      # So that a job which was cancelled or is run again counts the failures of the last one.
      - uses: actions/cache/restore@v5
        with:
          path: |
            reports/history
            reports/runs/.unfinished
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-

      - name: Verify the promotion, or else run the gate
        env:
          FIRST: ${{ inputs.first }}
        run: |
          if pallye gate --verify; then
            printf '## pallye: Promoted\n\nThese files and models are the promoted ones.\n' >> "$GITHUB_STEP_SUMMARY"
            exit 0
          fi
          # This only lets the judge read new labels. The gate weighs its card.
          pallye agreement --disagreements 0 || true
          if [ "${FIRST:-}" = true ]; then set -- --first; fi
          status=0
          pallye gate "$@" || status=$?
          cat reports/runs/*/summary.md >> "$GITHUB_STEP_SUMMARY" ||
            printf '## pallye: No verdict\n\nThe log of this job has the error.\n' >> "$GITHUB_STEP_SUMMARY"
          exit "$status"

      - uses: actions/cache/save@v5
        if: ${{ always() && hashFiles('reports/history/**', 'reports/runs/.unfinished/*') != '' }}
        with:
          path: |
            reports/history
            reports/runs/.unfinished
          key: history-${{ github.run_id }}-${{ github.run_attempt }}

      # A run's logs and stored answers show the holdout, so they are left out. A promotion's are needed, and stay in.
      - name: Keep the receipt, the history, any review, the report and the JUnit file
        if: ${{ !cancelled() && hashFiles('reports/runs/*/summary.md') != '' }}
        uses: actions/upload-artifact@v7
        with:
          name: reports
          path: |
            reports/
            !reports/runs/**/*.eval
            !reports/runs/**/*.sqlite*
            !reports/runs/**/*.xz
