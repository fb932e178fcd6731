# The same recipe on the other side of the board, which is harder to learn.
extends: menace
name: MENACE, playing second
about: Noughts and crosses, where the human moves first.

machine:
  plays: second
