"""The suite as Inspect tasks."""
