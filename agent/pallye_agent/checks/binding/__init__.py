"""Binding each figure of a text to the fact that it states."""
