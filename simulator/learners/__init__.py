"""Programs that learn a game by playing it, one algorithm a file."""
