"""The machine: its boxes, its beads, and the readable form of every rule that it follows."""
