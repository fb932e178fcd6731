"""A real kit's games: replaying them, the game in progress, and the statistics of comparing."""
