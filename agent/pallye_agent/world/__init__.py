"""All that the agent can see: the date, campaigns and knowledge."""
