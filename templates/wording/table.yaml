# The sheets that lie on the table.
title: Table sheets
board title: Game board
board: The operator sits with a1 at the bottom left.
board pieces: A small piece in a square's corner shows where a piece starts.
board numbers: The small numbers in the squares are the ones that the box finder uses.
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
  Under "beads", write each box's number and its bead, like {example}. {letters} Circle the winner:
  M for machine, H for human{draw}. The score starts at 0: add 3 for M, take off 1 for H{draw_score}.
  To check the kit later, type the sheet into a spreadsheet under the same headings, and run
  "matchbox compare".
log draw: ", D for a draw"
log draw score: ", add 1 for D"
letters: "The letters: {letters}."
log header: [game, player, beads, winner, score]
graph title: Is it learning?
graph: >-
  After each game, put a dot at the score from the log sheet. A band is a forecast: at any one game,
  8 simulated kits in 10 are inside it. Your dots should run in or between the bands, though a real
  kit may well stray outside now and then.
graph of: The first {games}
graph careful: if the players just try their best
graph coach: if they look in the boxes and aim at weak spots
graph other: against {who}
