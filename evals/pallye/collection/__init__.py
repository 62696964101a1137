"""Batch jobs that write knowledge files. The agent only ever searches them."""
