# Found by 'matchbox tune menace --boxes 20'. Two boxes fewer than menace-pocket, and quicker.
extends: menace-pocket
name: Mini MENACE
about: Noughts and crosses in 15 boxes. It opens in the centre, and resigns when it is trapped.

machine:
  no box for: [winning moves, forced moves, hopeless positions]
