name: Hex
about: Join your two sides of the board.
board: |
  .-.-.
  |/|/|
  .-.-.
  |/|/|
  .-.-.
moves:
  place: anywhere
end:
  X only:
    connect top and bottom: win
  O only:
    connect left side and right side: win
  cannot move: draw
