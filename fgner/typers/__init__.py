"""Gives mentions their fine types."""
