"""A group’s past: its statistics, and the ways in and out."""
