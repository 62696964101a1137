"""Watching live turns."""
