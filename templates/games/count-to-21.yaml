# A guided kit for a class. 'matchbox tune' chose its boxes and their moves.
name: Count to 21
about: Take turns to count on by one, two or three. Whoever says 21 loses.
count to: 21
moves:
  add: 1-3
end:
  cannot move: win

machine:
  plays: second
  own boxes: count-to-21-boxes.csv
  other boards: any move    # luck plays where the table has no box
  no box for: [winning moves, forced moves]
  after a loss: {last choice: -1}
  learns from: class

supplies:
  container: sheet
  colours: bright
