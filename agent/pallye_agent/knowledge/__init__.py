"""Trend digests and heuristic cards: collecting and searching them."""
