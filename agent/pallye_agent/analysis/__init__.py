"""The arithmetic behind every figure."""
