name: Count to 21
about: Take turns to count on by one, two or three. Whoever says 21 loses.
count to: 21
moves:
  add: 1-3
end:
  cannot move: win
