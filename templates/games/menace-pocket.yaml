# A fixed opening, and no box where the move is obvious, leave only 17 boxes.
extends: menace
name: Pocket MENACE
about: Noughts and crosses in 17 boxes. It opens in the centre, and can become unbeatable.

machine:
  opening: b2       # a1 is the bottom left square
  no box for: [winning moves, forced moves]
  beads: 1
  after a win: nothing
  after a draw: nothing
  after a loss: {last move: -1}
