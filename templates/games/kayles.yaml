# Henry Dudeney's skittles puzzle (1907).
name: Kayles
about: Knock down one skittle, or two that touch. Whoever knocks down the last one wins.

board: |
  X X X X X
shared pieces: true           # the skittles belong to nobody
pieces:
  X: {look: pawn}

moves:
  change:                     # before -> after
    X -> .: any
    X X -> . .: sideways

end:
  cannot move: lose

machine:
  no box for: winning moves
  after a loss: {last choice: -1}

supplies:
  colours: bright
