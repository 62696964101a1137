"""Whether a judge's scores may decide a promotion."""
