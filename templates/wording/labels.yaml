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
alignment print: Print this page on plain paper, at actual size.
alignment size: >-
  Measure the two rulers. They should be {across} mm across and {down} mm down. If they are, say, 148
  and 197, build again with --measured-across 148 --measured-down 197, and print the new page.
alignment corrected: >-
  This page is corrected for {used}. The rulers should now be {across} mm across and {down} mm
  down. If they are not, build without those two flags, and measure again.
alignment: >-
  Hold the page against a sticker sheet in the light. If the outlines sit 1 mm too far left and 2 mm
  too low, build again with --right 1 --down -2 as well.
