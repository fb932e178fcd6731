# The sheets that lie on the table.
title: Table sheets
board title: Game board
board: >-
  The operator sits with a1 at the bottom left. A small piece in a square's corner shows where a
  piece starts.
heaps: Lay each heap's pieces in its own space. Real matchsticks or counters will do as well.
heap: starts with {size}
counters: Use {count} counters or matchsticks.
pieces heading: Pieces to cut out
mat title: Bead mat
mat: Each time a bead is drawn, put it and its box on the next free place, until the game ends.
box place: box
bead place: bead
key heading: Colour key
key: Tape a real bead in each square. If you lack a colour, let another stand in for it here.
log title: Log sheet
log: >-
  Under "beads", write each box's number and the letter drawn, like {example}. Circle the winner: M
  for machine, H for human, D for a draw. The score starts at 0: add 3 for M, add 1 for D, take off
  1 for H. To check the kit later, type the sheet into a spreadsheet under the same headings, and
  run "matchbox compare".
log header: [game, player, beads, winner, score]
graph title: Is it learning?
graph: >-
  After each game, put a dot at the score from the log sheet. The band is the forecast: at any one
  game, 8 simulated kits in 10 are inside it, so a real kit may well stray outside now and then.
graph careful: If the players just try their best
graph coach: If the players look in the boxes and aim at weak spots
graph other: Against {who}
