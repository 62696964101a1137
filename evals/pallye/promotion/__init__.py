"""The conditions for going live."""
