"""Bringing a workspace up to the installed version."""
