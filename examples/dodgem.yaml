name: Dodgem
about: Drive both your cars off the far side, and never leave the other player stuck.
board: |
  X . .
  X . .
  . O O
moves:
  X only:
    step: [north, east, south]
    leave: east
  O only:
    step: [west, north, east]
    leave: north
end:
  no pieces left: win
  cannot move: win
  repeat: draw
