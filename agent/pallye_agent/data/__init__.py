"""Campaign data: reading exports, and the arithmetic behind every figure."""
