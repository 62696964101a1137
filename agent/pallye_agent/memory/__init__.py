"""What the consultant keeps between conversations: one Markdown file for a user, and one for a campaign."""
