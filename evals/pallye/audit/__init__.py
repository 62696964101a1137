"""The quarterly review of the rules, and of the judge."""
