"""The reports that a campaign has imported, and the rows that they give together."""
