"""Players as people meet them: named on the command line, and playing in the terminal."""

from kit.players.naming import kit_from_player

__all__ = ["kit_from_player"]
