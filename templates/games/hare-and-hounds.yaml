# A guided kit for a class. 'matchbox tune' chose its boxes and their moves.
name: Hare and Hounds
about: Three hounds, who never go back, must trap the hare before it gets to its den.
board: |2
    X-.-.
   /|\|/|\
  X-.-.-.-O
   \|/|\|/
    X-.-.
places:
  den: a2
pieces:
  X: {name: Hounds, look: disc}
  O: {name: Hare, look: disc}
moves:
  X only:
    step: [north, north-east, east, south-east, south]
  O only:
    step: any
end:
  O only:
    reach den: win
  cannot move: lose
  repeat: draw

machine:
  plays: first
  own boxes: hare-and-hounds-boxes.csv
  other boards: any move    # luck plays where the table has no box
  no box for: [winning moves, forced moves]
  after a loss: {last move: -1}
  learns from: class

supplies:
  container: sheet
  colours: bright
