# Both players write X, and a line loses.
name: Notakto
about: Noughts and crosses without the noughts. Whoever completes a line loses.

board: |
  . . .
  . . .
  . . .
shared pieces: true

moves:
  place: anywhere

end:
  3 in a row: lose
  cannot move: draw

machine:
  opening: b2                       # the one first move that wins: it saves 16 boxes
  no box for: hopeless positions    # it resigns when every move makes a line
  after a loss: {last choice: -1}   # the last bead; if that empties its box, the one before too
