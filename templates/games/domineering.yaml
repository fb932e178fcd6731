# Each side has a move of its own. For Cram, give both sides '. . -> X X: straight'.
name: Domineering
about: Take turns to lay a domino, one player upright and the other across. Whoever cannot, loses.

board: |
  . . . .
  . . . .
  . . . .
shared pieces: true           # a domino is two pieces, and belongs to nobody
pieces:
  X: {look: square}

moves:
  X only:
    change:
      . . -> X X: forward     # two empty squares, one above the other
  O only:
    change:
      . . -> X X: sideways

end:
  cannot move: lose

machine:
  no box for: winning moves
  after a loss: {last choice: -1}

supplies:
  colours: bright
