"""Estimates and bounds, as plain functions of numbers."""
