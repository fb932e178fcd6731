"""Holds the games of a real kit against what its definition predicts."""
