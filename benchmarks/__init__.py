"""The figures in docs/performance.md. Every input is synthetic, and every model is scripted."""
