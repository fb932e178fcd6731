# Words on the labels and their sheets. {name} is filled in by the program.
turn: turn {turn}
each: "{beads} each"
up: up
take: take
top title: Labels for the tops
end title: Labels for the drawer ends
mat title: Mats
sheet: "{title}, sheet {page} of {pages}"
ruler: Print at actual size. This ruler must be 100 mm long.
mat tokens: The beads lie here
alignment title: Alignment page
alignment: >-
  Print this on plain paper at actual size, and hold it against a sticker sheet in the light.
  If the outlines sit 1 mm too far left and 2 mm too low, build again with --right 1 --down -2.
