"""The typed data that roles, tools and scorers exchange."""
