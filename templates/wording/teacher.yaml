# The teacher's guide.
title: Teacher's guide
heading: "{name}: start here"
about: >-
  This kit is a machine of {boxes} and {beads}. It starts by playing at random, and learns as beads
  are added or taken away. One kit takes one person about {time} to make.
fits: >-
  It fits a lesson. {minutes} minutes of play are about {games}, and by then {chance} of kits are
  unbeatable against {who}.
does not fit: >-
  It does not fit one lesson, if you want to see it become unbeatable. {minutes} minutes of play are
  about {games}, and by then {chance} of kits have got there against {who}. Allow about {lessons},
  keeping the beads as they are in between, or run the command "matchbox tune" to design a
  quicker kit.
never fits: >-
  It does not fit a lesson. {minutes} minutes of play are only about {games}. It suits a fair or a
  long project, where the aim is to watch it improve. For a lesson, run the command "matchbox tune"
  to design a quicker kit.
opponents: >-
  How fast it learns depends on who plays it, so two kinds of player were simulated. "Careful play"
  takes a win and avoids an instant loss, as most people do. "The coach" is a player who looks in
  the boxes and always aims at the weakest spot. Children who hunt for wins come in between.
print heading: What to print
print header: [File, Pages, What it is]
plain paper: plain paper, to cut out
alignment-test.pdf: Print this on plain paper first, and hold it against the stickers.
2-labels.pdf: The large label of each box, on {paper}.
2-labels-ends.pdf: The number for each drawer's end, on {paper}.
3-rulebook.pdf: The game, assembly, the operator's card and a worked game.
4-box-finder.pdf: Leads from the real board to the box and the move.
5-table-sheets.pdf: Board and pieces, bead mat, colour key, log sheet and graph paper.
print notes: >-
  The files hold the pages for {groups}. Print on one side, at actual size (100%). Every page has
  the kit code {code}: pages with another code belong to another kit. Colour helps, but is not
  needed: every colour also has a letter.
more logs: A log sheet holds {rows} games. For {games}, each group needs {sheets} copies of it.
estimates: >-
  The figures come from simulated kits with a fair shake and an operator who makes no slips. The
  pace of play, the time to build and the beads that fit are estimates, not measured in a classroom.

lesson title: A lesson of {minutes} minutes, {play} of them play
plan header: [Minutes, What happens]
plan:
  - Teach the game, and let pairs play it against each other.
  - >-
    Play one game against the machine in front of the class, by the operator's card. Ask: can a pile
    of boxes learn?
  - >-
    Groups of three play about {games} ({pace} an hour), changing jobs every few games. Half way,
    tell the players to look in the boxes and aim for the losing beads that are left.
  - Compare the groups' graphs. Open a box that has changed, and ask what it has learned.
  - Talk through the questions below.
expect heading: What to expect
expect header: [Against, Loses game 1, "Loses game {last}", Unbeatable by then, Games it usually needs]
roles heading: Roles
roles:
  - The player tries to beat the machine. Every win teaches it something.
  - The operator follows the operator's card, and never chooses a move.
  - The recorder keeps the log sheet and the graph, and checks the beads after each game.
questions heading: Questions, with answers
value win: the first player can always win
value draw: it is a draw
value loss: the second player can always win
questions:
  - What is the chance of each move from box 1 when it is new?
  - One in {colours}, as it holds the same number of each of its colours.
  - Where is the machine's knowledge?
  - In which beads are in which box. Copy the beads and you have copied the player.
  - It has not lost for ten games. Is it unbeatable?
  - >-
    Not necessarily: nobody may have tried its weak spot. A new kit loses {worst} of games to someone
    who knows its boxes. Unbeatable means that this chance is exactly 0.
  - Who wins if both sides play perfectly?
  - A computer has checked all {positions} positions, and {value}.
  - Why not learn chess this way?
  - >-
    It would need more boxes than could ever be made. Programs for such games use a neural network,
    so that similar positions share what was learned.

gone title: The beads that must go
gone: >-
  These {count} each throw away a game that could be saved. The kit is unbeatable when none of them
  is left in a box that it can still reach, and no such box is empty. Other beads will go too, as
  it strays into positions that are already lost. Keep this page from the class
  until the end. Once a kit is unbeatable, stop changing its beads: only a slip can make it lose, and
  then a good bead would go.
gone none: None. The machine cannot lose, even when it is new.
gone hopeless: No choice of beads makes this machine unbeatable, as good play always beats its side.
filling heading: Filling list
filling: What each box holds when it is new. Tick the boxes as you fill them.
