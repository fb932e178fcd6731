# A guided kit for a class. 'matchbox tune' chose its boxes and their moves.
name: Kalah
about: Sow seeds round the board, and gather more than the other player.
table: kalah.csv
rules:
  - The first player has the bottom row and the store on the right. The second has the top row and the store on the left.
  - Start with two seeds in each pit, which is twelve in all. Beans or counters will do.
  - Take all the seeds from one of your three pits. Drop them one by one, anticlockwise, but not into the other player's store.
  - If the last seed falls in your store, move again.
  - If it falls in an empty pit of yours, put it and any seeds opposite in your store.
  - When either row of pits is empty, count the seeds on each side, with its store. Whoever has more wins.
  - Your pits are pit1, pit2 and pit3, and pit3 is next to your store.

machine:
  plays: first
  own boxes: kalah-boxes.csv
  other boards: any move    # luck plays where the table has no box
  no box for: [winning moves, forced moves]
  after a loss: {last move: -1}
  learns from: class

supplies:
  container: sheet
  colours: bright
