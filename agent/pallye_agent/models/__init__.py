"""Calling models through Inspect."""
