"""The printed kit."""
