# Run chopsticks.py first, to write the table.
name: Chopsticks
about: A game of fingers. Put out both of the other player's hands.
table: chopsticks.csv
rules:
  - The numbers are the fingers up on each hand, the smaller first. The first player's hands are the bottom row.
  - Tap one of the other player's hands with one of yours. Your fingers are added to that hand.
  - A hand that gets five or more is out, and counts as 0. It cannot tap or be tapped.
  - Or, if one of your hands is out and the other has 2 or 4, share those fingers equally.
  - Put out both of the other player's hands to win.
end:
  repeat: draw
