# The rulebook's own words. The game's and the machine's rules are in rules.yaml.
title: Rulebook
subtitle: A machine that learns, made of {boxes} and {beads}.
game heading: The game
start: The game starts as in the picture. The two sides take turns.
start empty: The board starts empty, and the two sides take turns. The picture shows a game's end.
people heading: Three jobs
people:
  - The player (the "human") tries to beat the machine.
  - The operator makes the machine's moves, by the operator's card. The operator never chooses.
  - The recorder writes each game on the log sheet and marks the graph.

assembly title: Put the kit together
assembly tray:
  - Cut out the labels, or peel off the stickers. Stick one large label on top of each {container}.
  - Stick the small label with the same number on the end of its drawer.
assembly cup:
  - Cut out the labels, or peel off the stickers. Stick one on each cup. Each cup is one "box".
assembly mat:
  - Cut out the mats. Each mat is one "box", and its beads lie on it.
assembly:
  - Tape a real bead beside each colour on the colour key, so that everyone agrees which is which.
  - >-
    Fill each box. It gets beads of every colour on its label, and the label says how many of each.
    Keep the other beads in a bag of spares.
  - Set the boxes out in number order. Cut out the pieces, and lay out the board and the bead mat.
filling header: [Turn, Boxes, Beads of each colour on the label, Beads in all]
label heading: How to read a label
label: >-
  This is box {number}. It is used on the machine's turn {turn}, and the triangle shows which way
  up to hold it. Each coloured disc is one move. {marks} The letter names the colour, even in a
  photocopy. There are {colours} and it says "{each} each", so this box starts with {total}.
shared boxes: >-
  One box serves a board and its turned or mirrored forms. You never need to turn anything in your
  head: the box finder shows every form, with the colours already in the right places.
shared heaps: >-
  One box serves the same heaps in any order. The box finder shows which heap each colour takes
  from.
twins: Some moves have no colour. Each is just a mirror image, or twin, of a move that has one.

card title: Operator's card
card start: Begin each game with an empty bead mat.
turn heading: On the machine's turn
find: Look up the board in the box finder. Take the box whose number it gives.
play: >-
  Find the bead's colour in the box finder's picture, and play that move. {marks}
park: >-
  Put the box on the first free place of the bead mat, with the bead beside it. The bead stays out
  until the game ends. Tell the recorder the box's number and the bead's letter.
after heading: After the game
tidy: Put the boxes back in order.
record: Write down who won, and set up the next game.

example title: One game, step by step
example intro: >-
  The machine played this game itself, with new boxes. Each picture shows the board just before the
  move.
example squares: Squares are named by column and row, so a1 is at the bottom left.
example opponent: The human {move}.
example bead: >-
  The box finder shows this picture, and box {box}. Out comes {colour} ({letter}), so the machine
  {move}. Box and bead go on place {place} of the mat. The recorder writes {bead}.
example turned: The label shows the board another way round, so go by the finder.
example opening: The machine {move}, as it always does first.
example winning: The machine can win at once, so it {move} without a bead.
example forced: The machine has only one move, so it {move} without a bead.
example blocking: Only one move saves the machine, so it {move} without a bead.
example hopeless: Nothing can save the machine, so it resigns.
example goes on: The game goes on in the same way. These are its last moves.
other beads back: Any other bead goes back in its own box.
example win: The machine has won.
example draw: It is a draw.
example loss: The machine has lost.
bead back: The {colour} bead on place {place} goes back in box {box}.
bead added: The {colour} bead on place {place} goes back in box {box}, with {count} more.
bead removed: The {colour} bead on place {place} goes in the bag of spares.
beads removed: >-
  The {colour} bead on place {place} goes in the bag of spares, with {count} more from box {box}.
bead kept: The {colour} bead on place {place} goes back in box {box}, and the other colours come out.
example end: '{result} {changes} The log reads: beads "{beads}", winner {winner}.'

why title: Why it learns
why: >-
  The boxes know nothing about the game. A new box holds as many beads for a bad move as for a good
  one, so at first it chooses by pure chance. All that the machine learns is stored in the beads.
why remove: When a bead is taken away, its move gets rarer. When a colour is gone, so is its move.
why empty: >-
  An empty box means that every move from there has gone wrong. The machine resigns, and the blame
  falls on the move that led there. So the lesson travels back towards the start of the game.
why add: When beads are added, their moves get more likely. Moves that did well crowd out the rest.
why keep: When a box keeps only one colour, the machine always plays that move there.
why unbeatable: >-
  It learns only from games that it plays, so a trap that nobody has tried still works. A long run
  without a loss proves nothing. It is unbeatable only when no bead that it can reach leads to a
  loss. Computers that learn games by reward ("reinforcement learning") work in the same way, with
  numbers for beads.
dry heading: If it resigns straight away
dry: >-
  If a box of the first turn ({first_boxes}) is empty, the kit has run dry: it will resign there in
  every game. Fill that box again as its label says, and note it on the log sheet. (The forecast
  counts such a kit as lost.)
trouble heading: If something goes wrong
trouble:
  - >-
    The board is not in the box finder. Check that you see it the right way up, that it is the
    machine's turn, that the game is not over, and that no step on the
    operator's card comes before the finder. If all is so, someone made a wrong move: go back one.
  - The bead's colour is not in the picture. Check the box's number. If it is right, remove that bead.
  - A box is spilled. Put back the beads that you find, or fill it as its label says, and note it.
reset heading: To start again
reset: >-
  Make every box hold what its label says, and begin a new log sheet. Only the boxes that are
  written on the log sheet can have changed.
