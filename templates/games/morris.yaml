# For Achi, write 'pieces each: 4'.
name: Three Men's Morris
about: Place three pieces each, and then slide them along the lines. Three in a row wins.

board: |
  .-.-.
  |\|/|
  .-.-.
  |/|\|
  .-.-.
pieces:
  X: {name: White, look: disc}
  O: {name: Black, look: disc}

moves:
  place: anywhere
  pieces each: 3              # place these first, and only then step
  step: any

end:
  3 in a row: win
  cannot move: lose
  repeat: draw                # the game can come round again

machine:                              # without this help it would need 304 boxes
  opening: b2
  no box for: [winning moves, hopeless positions, blocking moves]
  after a win: {last choice: keep}    # settling on one move stops it wandering
  after a loss: {every move: -1}      # every bead that was drawn goes,
  empty box: refill                   # so a move that was kept by mistake is tried afresh

supplies:
  colours: bright
