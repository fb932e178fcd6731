# A lesson with nothing to build. For seven groups: matchbox build hexapawn-class --for class --sets 7
extends: hexapawn-reward
name: Hexapawn for a class
about: Three pawns a side, on one sheet. The whole class is one machine, and trains it in a lesson.

machine:
  learns from: class    # a move that one group crosses out is crossed out by all

supplies:
  container: sheet      # all the boxes on one page
  colours: bright       # no black or white beads, which look like the pieces
