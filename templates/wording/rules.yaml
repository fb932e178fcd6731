# The sentences from which the rulebook is put together. Only those that a kit can meet are used.
sides 0: The machine is {machine}{machine_look} and moves first. The human is {human}{human_look}.
sides 1: The human is {human}{human_look} and moves first. The machine is {machine}{machine_look}.
look cross: " (X)"
look nought: " (O)"
look stick: " (sticks)"
look 0: " (the hollow pieces)"
look 1: " (the solid pieces)"
order 0: The machine moves first, and the human second.
order 1: The human moves first, and the machine second.

one way: On your turn, {way}.
many ways: "On your turn, do one of these: {ways}."
own piece: one of your pieces
shared piece: a piece (both players use the same kind)
place anywhere: put {piece} on any empty square
place drop: put {piece} on the lowest empty square of any column
step: move {piece} one square {directions}, to an empty square
capture: move {piece} one square {directions} onto an enemy piece, and take that piece off
take: On your turn, choose one heap and take {amount} from it.
take one: On your turn, take {amount} from the heap.
any number: as many pieces as you like (at least one)
bite: >-
  On your turn, choose a piece and bite: take it off, with every piece that is below it, to its
  right, or both.
forward: Forward is up the board for {first}, and down the board for {second}.
direction straight: up, down, left or right
direction diagonal: diagonally
direction forward: straight forward
direction backward: straight back
direction sideways: sideways
direction forward-diagonal: diagonally forward
direction backward-diagonal: diagonally back

line: If you make a line of {length} (across, down or diagonally), {result}.
far row: If one of your pieces reaches the far row, {result}.
cannot move: If it is your turn and you have no move, {result}.
last piece: If you take the last piece, {result}.
full board: If you fill the last square and the game has not ended in another way, {result}.
first ending counts: If a move makes lines of two lengths, the longer one counts.
result win: you win
result draw: the game is a draw
result loss: you lose

move place: plays {move}
move step: plays {move}
move capture: captures with {move}
move bite: bites at {move}
move take: takes {count} from heap {heap}
move take one: takes {count}

no box opening: On its first turn the machine always {opening}. It needs no box.
no box winning: If the machine can win at once, play that move. Draw no bead.
no box forced: If the machine has only one move, play it. Draw no bead.
no box hopeless: >-
  If every move loses at once, or lets the human win at once, the machine resigns: it has lost.
  The box finder says "resign" for these boards.
no box blocking: >-
  If just one move saves the machine from losing at once or on the human's next move, play it. Draw
  no bead. The box finder shows these moves.

mark place: A disc on a square means "put a piece here".
mark arrow: A disc on an arrow means "move this piece along the arrow".
mark bite: A disc on a piece means "bite here".
mark heaps: The number above a disc says how many to take from the heap on its left.

draw tray: >-
  Shake the closed box there and back {times}. Tilt it, open it a little, and take the first bead
  that comes, without looking.
draw cup: Cover the cup and shake it {times}. Take one bead without looking.
draw mat: Scoop the mat's beads into your hands and shake them. Let one drop, and put the rest back.
shake more: Shake a crowded box {times}.
overflow: >-
  When a box is too full to rattle freely (about {holds} beads), move its beads to a cup with the
  box's number on it. From then on, stir the cup and pick a bead without looking.

empty resign: >-
  If the box is empty, the machine resigns. Put that box back, and do not log it. The machine has
  lost, so go to "After the game".
dry: If the mat is empty too, see "If it resigns straight away" in the rulebook.
empty refill: If the box is empty, fill it as its label says, and carry on.

after win: The machine won
after draw: It was a draw
after loss: The machine lost
reward nothing: Put every bead back in its own box.
add every move: Put every bead back in its own box, with {more} of the same colour.
add last move: Put every bead back in its own box. To the last one, add {more} of the same colour.
add last choice: >-
  Put every bead back in its own box. If each of those boxes holds only one colour, stop. Otherwise
  add {more} like the last bead. If its box holds only one colour, do the same for the bead before
  it, and so on.
remove one every move: Take away every bead on the mat. They go in the bag of spares.
remove one last move: >-
  Take away the last bead on the mat: it goes in the bag of spares. Put any others back in their
  own boxes.
remove one last choice: >-
  Take away the last bead. If no other colour is left in its box, take away the bead before it too,
  and so on. Put the rest back. But if that would take every bead and still not reach a box with
  another colour, take none.
remove back from empty: >-
  Take away the last bead. If that leaves its box empty, take away the bead before it too, and so
  on. Put the rest back. But if that would leave every box on the mat empty, take none.
remove every move: >-
  Take away every bead on the mat, and {more} of the same colour from each box, as far as it has
  them.
remove last move: >-
  Take away the last bead on the mat, and {more} of that colour from its box, as far as it has
  them. Put any others back in their own boxes.
remove last choice: >-
  If no box on the mat holds another colour than its bead's, put every bead back. Otherwise take
  away the last bead, and {more} of that colour from its box, as far as it has them. If its box
  holds no other colour, do the same for the bead before it, and so on. Put the rest back.
keep last move: >-
  Put every bead back in its own box. If the last bead's move ended the game, take all the other
  colours out of that box.
keep last choice: >-
  Put every bead back in its own box. Find the last box on the mat that holds more than one colour.
  Leave in it only the colour that was drawn.
most beads: Stop adding when a box holds {most} beads.
last bead stays: Never take a box's very last bead; put it back instead.
