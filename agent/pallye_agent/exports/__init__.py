"""Reading ad-platform exports into a campaign."""
