# The machine of Michie's 1963 paper, with its 287 boxes and a colour for each square.
extends: menace
name: MENACE 1963
about: Noughts and crosses, with the beads and colours that Donald Michie described in 1963.

machine:
  beads: [4, 3, 2, 1]
  no box for: [forced moves, hopeless positions]   # it resigns when every move loses

supplies:
  colour by: square
  colours: [white, lilac, silver,    # the top row
            black, gold, green,
            amber, red, pink]
