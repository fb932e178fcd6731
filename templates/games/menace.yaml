# After Donald Michie's Matchbox Educable Noughts And Crosses Engine (1961).
name: MENACE
about: Noughts and crosses, learned by a wall of matchboxes that are rewarded with beads.

board: |
  . . .
  . . .
  . . .

moves:
  place: anywhere   # on any empty square

end:                # each is for the player it happens to
  3 in a row: win
  cannot move: draw

machine:
  plays: first
  beads: [8, 4, 2, 1]             # for each move, on the machine's 1st, 2nd, 3rd and 4th turn
  after a win: {every move: +3}   # three more of each bead drawn in that game
  after a draw: {every move: +1}
  after a loss: {every move: -1}
  no box for: forced moves        # the last empty square needs no box
