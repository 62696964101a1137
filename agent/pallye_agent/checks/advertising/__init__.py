"""Checks of copy against the advertising rules. A pass means that no listed expression occurs, not that it is legal."""
