"""All wording: the message catalogue, and the names of moves, beads and opponents."""
