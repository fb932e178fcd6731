# A guided kit for a class. 'matchbox tune' chose its boxes and their moves.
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

machine:
  plays: first
  own boxes: hex-boxes.csv
  other boards: any move    # luck plays where the table has no box
  no box for: [winning moves, forced moves]
  after a loss: {last choice: -1}
  learns from: class

supplies:
  container: sheet
  colours: bright
