# A guided kit for a class. 'matchbox tune' chose its boxes and their moves.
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

machine:
  plays: first
  own boxes: mu-torere-boxes.csv
  other boards: any move    # luck plays where the table has no box
  no box for: [winning moves, forced moves]
  after a loss: {last choice: -1}
  learns from: class

supplies:
  container: sheet
  colours: bright
