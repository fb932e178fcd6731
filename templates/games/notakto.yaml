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
  no box for: hopeless positions    # it resigns when every move makes a line
  after a loss: {last choice: -1}   # the last bead drawn from a box with two colours or more
