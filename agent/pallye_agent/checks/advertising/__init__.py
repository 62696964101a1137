"""Outgoing copy against the advertising rules. No finding means no listed expression, not that the copy is legal."""
