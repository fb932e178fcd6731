# A blocking game from China, played in Korea too. With good play nobody wins.
name: Pong Hau K'i
about: Slide a piece along a line to the one empty point. Whoever is blocked loses.

board: |                      # rows of | / and \ make it a board of lines
  X   X
  |\ /|
  | . |
  |/ \|
  O---O
pieces:
  X: {name: White, look: disc}
  O: {name: Black, look: disc}

moves:
  step: any                   # along any line

end:
  cannot move: lose
  repeat: draw                # the game can come round again

machine:
  after a loss: {last choice: -1}

supplies:
  colours: bright
