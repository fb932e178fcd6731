# Found by 'matchbox tune menace --new-loses 0.1'. The operator wins and blocks for it, so there is
# little to learn: a new kit loses only one game in ten to the coach, by walking into a trap.
extends: menace-pocket
name: Quick MENACE
about: Noughts and crosses in 8 boxes. The operator wins and blocks; the beads learn to avoid traps.

machine:
  no box for: [winning moves, forced moves, hopeless positions, blocking moves]
