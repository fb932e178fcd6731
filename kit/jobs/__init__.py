"""What the larger commands do, once their flags have been read."""
