"""Ranked Korean search over digests and cards. An index holds words and IDs; the files hold the truth."""
