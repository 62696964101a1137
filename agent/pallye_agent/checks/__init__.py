"""Checks in code that no model can overrule."""
