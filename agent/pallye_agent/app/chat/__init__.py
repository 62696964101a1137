"""The consultant's page."""
