# David Gale's game of the poisoned chocolate bar.
name: Chomp
about: Take turns to bite a bar of chocolate. Whoever eats the top left square loses.

board: |
  X X X X
  X X X X
  X X X X
shared pieces: true

moves:
  bite: down-right   # a square, with everything below it and to its right

end:
  cannot move: win   # the other player ate the last square

machine:
  opening: c2                       # the one first bite that wins: it saves 14 boxes and 5 colours
  no box for: forced moves
  after a loss: {last choice: -1}   # the last bead; if that empties its box, the one before too
