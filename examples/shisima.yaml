name: Shisima
about: A game from Kenya. Line up your three pieces through the middle.
board:
  ring: X X X . O O O .
  hub: .
moves:
  step: any
end:
  3 in a row: win
  cannot move: lose
  repeat: draw
