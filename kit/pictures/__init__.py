"""A forecast as charts, an animation and a table of curves."""
