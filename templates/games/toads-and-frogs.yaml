# The players sit opposite each other, so 'right' sends the two sides past each other.
name: Toads and Frogs
about: Toads go right and frogs go left, by a step or a hop. Whoever is stuck loses.

board: |
  X X . . . O O
pieces:
  X: {name: Toads, look: disc}
  O: {name: Frogs, look: disc}

moves:
  change:                     # before -> after; X is the mover's piece and O the other's
    X . -> . X: right         # a step
    X O . -> . O X: right     # a hop, and nobody is taken

end:
  cannot move: lose

machine:
  no box for: forced moves
  after a loss: {last choice: -1}

supplies:
  colours: bright
