# The order of the heaps does not matter, so 1-2-3 and 3-2-1 share a box.
name: Nim 3-3-3
about: Take any number of sticks from one heap. Whoever takes the last stick wins.

heaps: [3, 3, 3]

moves:
  take: any

end:
  cannot move: lose

machine:            # with no 'plays', it takes the side that can avoid losing
  no box for: winning moves
  after a loss: {last choice: -1}   # the last bead; if that empties its box, the one before too
