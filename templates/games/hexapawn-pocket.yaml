# Found by 'matchbox tune hexapawn'. The operator spots the obvious, and three boxes learn the rest.
extends: hexapawn
name: Pocket Hexapawn
about: Three pawns a side, in three boxes. A pair of children can teach it in a few minutes.

machine:
  no box for: [winning moves, hopeless positions]
