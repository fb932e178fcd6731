# Run othello.py first, to write the table.
name: Othello
about: Trap the other player's pieces, and turn them over.
table: othello.csv
pieces:
  X: {name: White, look: disc}
  O: {name: Black, look: disc}
rules:
  - Put a piece on an empty square, so that a straight line of enemy pieces lies between it and another of yours. Slanting lines count too.
  - Turn over every enemy piece that you have just trapped in that way.
  - If the other player then has no move, move again.
  - When neither can move, whoever has more pieces wins.
