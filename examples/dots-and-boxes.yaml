# Run dots_and_boxes.py first, to write the table.
name: Dots and boxes
about: Join the dots, and close more boxes than the other player.
table: dots-and-boxes.csv
rules:
  - Draw one line between two dots that are next to each other.
  - If your line closes a square, put your mark in it and move again.
  - When every square is closed, whoever has more of them wins.
