# The box finder. {machine} and {human} are the names of the two sides.
title: Box finder
page: Box finder, page {page} of {pages}
piece: piece
none: none
play: no box
resign: resign

steps pictures:
  - Sit so that square a1 is at your bottom left. Count all the pieces on the board.
  - Under that heading, find the picture that is exactly like your board.
steps rows:
  - >-
    Sit so that square a1 is at your bottom left. Read off the numbers of the squares that the
    machine ({machine}) is on, smallest first. Squares 1 and 5 make "{example}".
  - Find that number down the left side. The top of each page says which numbers it has.
  - >-
    Read off the squares of the human ({human}) in the same way. Find that number along the row,
    beside a small picture of the human's piece, and check that the picture is like your board.
steps run:
  - >-
    Sit so that square a1 is at your bottom left. Count the pieces of the machine ({machine}), and go
    to that heading.
  - >-
    Read off the numbers of their squares, smallest first: squares 1 and 5 make "{example}". The pictures are
    in that order. Among those with your number, find the one that is like your board.
steps shared:
  - Sit so that square a1 is at your bottom left. Count the pieces, and go to that heading.
  - Read off the numbers of the full squares, smallest first. The pictures are in that order.
steps heaps:
  - Count the pieces in each heap, from heap a down.
  - Find the picture with the same numbers. They run from small to large.
steps sorted heaps:
  - Count each heap, and say the sizes from smallest to largest. Find those numbers.
  - >-
    The picture's heaps may be in another order. Take from the heap of the same size; of two equal
    heaps, the upper in the picture is the upper on the table.
last steps:
  - >-
    The white number on black, above the picture, is the box to open. The coloured discs in the
    picture show each bead's move on your board, just as it lies.
no box: Where it says "no box", play the move that is marked with {sign}, without drawing a bead.
star: a star
arrow: a plain arrow
winning: >-
  If your board is not listed, the machine can win at once, in any of the ways that the rules give.
  Find that move and play it.
forced: A board with only one move left is not listed. Just play that move.

section pictures: "{pieces} on the board"
section shared: "{pieces} on the board"
section rows: The machine has {pieces}
section run: The machine has {pieces}
section heaps: Heap a has {count}
section sorted heaps: The smallest heap has {count}
continued: "{section}, continued"
head rows: "{machine}: {start} to {end}"
head run: "{machine}: {start} to {end}"
head shared: "{start} to {end}"
