"""Everything that can take a turn, behind one interface, and games between two of them."""
