name: Fox and Hounds
about: The fox must slip past two hounds, who only go forward.
board: |
  . O . O
  . . . .
  . . . .
  . . X .
pieces:
  X: {name: Fox, look: disc}
  O: {name: Hounds, look: disc}
moves:
  X only:
    step: diagonal
  O only:
    step: forward-diagonal
end:
  X only:
    reach far row: win
  cannot move: lose
