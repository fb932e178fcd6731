"""A game's rules, compiled once into a graph of positions and moves."""
