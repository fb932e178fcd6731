# Willem Wythoff's game (1907). The secret is to leave heaps of 1 and 2, or of 3 and 5.
name: Wythoff's game
about: Take any number from one heap, or the same number from both. Whoever takes the last wins.

heaps: [3, 4]

moves:
  take: any                   # from one heap
  take alike: any             # the same number from every heap

end:
  cannot move: lose

machine:
  no box for: winning moves
  after a loss: {last choice: -1}

supplies:
  colours: bright
