"""Log files: reading them, their notation, and adding to them safely."""
