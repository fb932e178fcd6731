# One more row and column: see how fast the number of boxes grows.
extends: hexapawn
name: Octapawn
about: Four pawns a side. Too many boxes for a shelf, but a good game to simulate.

board: |
  O O O O
  . . . .
  . . . .
  X X X X

machine:
  plays: first      # on this board the first player can force a win
