# The shopping list, and the filling list of a trained kit.
title: Shopping list
for: For {groups}, playing up to {games} each.
mats: No boxes, as the beads lie on the printed mats
cups: "{cups}, for the boxes that overflow"
beads: "Beads ({bead}), all of one size and shape, as in the table"
other things:
  - Scissors, glue, tape, a pencil, and a bag for each group's spare beads
bead header: ["", Colour, In one kit, Spares for one, To buy]
any opponent: any of the four simulated opponents
spares: >-
  The spares are enough for 95% of kits in {games} against {who}. "To buy" includes one bead for the
  colour key.
no spares: No spares are needed. "To buy" includes one bead for the colour key.

room heading: Will the beads fit?
capacity measured: In a simulated shake, one {container} mixes up to {holds} of these beads.
capacity scaled: By its volume, one {container} should mix up to about {holds} of these beads.
no overflows: No box is likely to pass that in {games}.
overflows: In {games}, {count} may pass that. Move such a box's beads to a cup with its number.
overflow header: [Box, Kits in which it overflows, Usually by game]
from the start: from the start
more overflows: "Later, also: {numbers}."

dry heading: Can it run dry?
never dry: No simulated kit emptied a box of its first turn in {games}.
dry resign: >-
  If a box of the first turn empties, the machine resigns there for ever, until you refill it. The
  risk in {games} is {risks}.
dry refill: >-
  A box of the first turn may empty. The operator refills it, and what it had learned is lost. The
  risk in {games} is {risks}.

stages heading: The busiest boxes
busiest: "Boxes opened most: {numbers}. They give {share} of all the beads drawn."
stages: >-
  You can start before every box is made. Build the busiest first, and keep the other labels at hand
  to make a box when it first comes up.
stage header: [Boxes, Draws covered, Their numbers]
the rest: all the rest

continued: "{title}, continued"
trained title: Filling list for a trained kit
trained: Fill each box like this, and not as its label says, to copy what {source} has learned.
trained unbeatable: This kit is unbeatable.
trained beatable: This kit can be beaten. Its worst case is to lose {worst} of games.
trained beads: Beads to buy
