# The 304 boxes of menace, with rules from 'matchbox tune menace --same-boxes --aim fair'.
# Only the move that lost is blamed, so a good move never leaves its box.
extends: menace
name: Steady MENACE
about: Noughts and crosses for a day at a fair. It loses less than MENACE, and does not run dry.

machine:
  beads: 1
  after a win: {every move: +5}
  after a draw: {every move: +5}
  after a loss: {last move: -5}   # or as many of that colour as there are
  most beads: 50                  # so that the beads still mix
