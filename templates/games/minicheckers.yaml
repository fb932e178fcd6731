# Martin Gardner offered this as the next machine to build after Hexapawn (1962).
name: Minicheckers
about: Draughts on four by four squares, with two pieces each. With good play it is a draw.

board: |
  . O . O
  . . . .
  . . . .
  X . X .
pieces:
  X: {name: White, look: disc}
  O: {name: Black, look: disc}

moves:
  step: forward-diagonal
  jump: forward-diagonal      # over an enemy piece, which leaves
  must capture: true
  kings: diagonal             # a piece that reaches the far row may go back too

end:
  cannot move: lose
  repeat: draw                # kings can go round and round

machine:                              # without this help it would need 1,172 boxes
  opening: a1-b2
  no box for: [winning moves, forced moves, blocking moves]
  after a win: {last choice: keep}    # settling on one move stops it wandering
  after a draw: {last choice: keep}
  after a loss: {every move: -1}      # every bead that was drawn goes,
  empty box: refill                   # so a move that was kept by mistake is tried afresh

supplies:
  colours: bright
