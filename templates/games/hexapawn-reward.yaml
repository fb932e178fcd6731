# 'extends' starts from a built-in; this file holds only what differs.
extends: hexapawn
name: Hexapawn with rewards
about: Three pawns a side. The machine learns from its wins as well as its defeats.

machine:
  # When a bead's move wins at once, the other colours leave its box.
  after a win: {last move: keep}
