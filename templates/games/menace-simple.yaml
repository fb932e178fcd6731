# Smaller rewards: easier to remember, and the boxes fill more slowly.
extends: menace
name: MENACE, simple rewards
about: Noughts and crosses, with one bead more for a win and one fewer for a loss.

machine:
  after a win: {every move: +1}
  after a draw: nothing
  after a loss: {every move: -1}
