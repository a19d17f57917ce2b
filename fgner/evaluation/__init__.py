"""Metrics, intervals and the runs that they score."""
