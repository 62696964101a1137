"""Running the suite, and accounting for every answer."""
