"""The console, and sitting at a table or a game in it."""
