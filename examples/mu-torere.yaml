name: Mu Torere
about: A Māori game. Move round the wheel until the other player is stuck.
board:
  ring: X X X X O O O O
  hub: .
moves:
  step: any
  to hub: from beside an enemy
end:
  cannot move: lose
  repeat: draw
