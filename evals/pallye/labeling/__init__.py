"""Sessions in which marketers label answers."""
