"""What the roles can call. Every result is evidence."""
