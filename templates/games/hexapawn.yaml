# Martin Gardner's game for a matchbox machine (1962). The best kit to build first.
name: Hexapawn
about: Three pawns a side. The machine moves second, and loses a bead each time it loses a game.

board: |            # X moves first, from the bottom; '.' is an empty square
  O O O
  . . .
  X X X
pieces:             # optional: what the sides are called and how they look
  X: {name: White, look: pawn}
  O: {name: Black, look: pawn}

moves:
  step: forward               # to an empty square
  capture: forward-diagonal   # onto an enemy piece

end:                # each is for the player it happens to
  reach far row: win
  cannot move: lose

machine:
  plays: second
  beads: 1                        # beads for each move in a new box
  after a loss: {last move: -1}   # take away the last bead drawn
