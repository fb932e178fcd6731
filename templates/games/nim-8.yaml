# The smallest kit: seven boxes and two colours.
name: Nim with 8 sticks
about: Take one or two sticks. Whoever takes the last stick wins.

heaps: [8]          # heaps instead of a board

moves:
  take: [1, 2]      # how many a player may take from one heap

end:
  cannot move: lose

machine:
  plays: first
  beads: 1
  after a loss: {last move: -1}
