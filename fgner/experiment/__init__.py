"""The benchmark: its config, and the steps that the workflow calls."""
