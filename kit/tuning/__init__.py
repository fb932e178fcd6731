"""Puts the kits that `matchbox tune` finds into words, a table and a plot."""
