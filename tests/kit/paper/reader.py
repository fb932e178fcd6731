"""A reader who has only the printed rulebook, and does just what its sentences say.

It shares nothing with the code that chose those sentences. One that it does not know is an error.
"""

import re

from tests.plain import DRAW, LOSS, WIN, no_moves, with_board

RESULTS = {"wins": WIN, "ends the game in a draw": DRAW, "is a draw": DRAW, "loses": LOSS}
OCCASIONS = {"The machine won": WIN, "It was a draw": DRAW, "The machine lost": LOSS}
OCCASIONS |= {"If that is so": "slip", "If not, or if none had a heart": "no slip"}
DIRECTIONS = {
    "in any direction": [(up, right) for up in (1, 0, -1) for right in (1, 0, -1) if up or right],
    "up, down, left or right": [(1, 0), (-1, 0), (0, 1), (0, -1)],
    "diagonally forward": [(1, 1), (1, -1)],
    "diagonally back": [(-1, 1), (-1, -1)],
    "diagonally": [(1, 1), (1, -1), (-1, 1), (-1, -1)],
    "straight forward": [(1, 0)],
    "straight back": [(-1, 0)],
    "sideways": [(0, 1), (0, -1)],
    "to your right": [(0, 1)],
    "to your left": [(0, -1)],
    "one above the other": [(1, 0)],
    "side by side": [(0, 1)],
    "corner to corner": [(1, 1), (1, -1)],
}
COMPASS = {"up": (1, 0), "down": (-1, 0), "left": (0, -1), "right": (0, 1), "up-right": (1, 1),
           "up-left": (1, -1), "down-right": (-1, 1), "down-left": (-1, -1)}  # fmt: skip
EDGES = ("the top", "the bottom", "the left side", "the right side")
PLACE = rf'(?:"[^"]*"|the middle|{"|".join(EDGES)})'
ENDINGS = {
    "line": r"makes a line of (\d+) \(.*?\)",
    "fill": rf"pieces cover all of ({PLACE})",
    "connect": rf"joins ({PLACE}) and ({PLACE}) with a chain of pieces",
    "reach": rf"gets a piece to ({PLACE})",
    "far-row": "gets a piece to the far row",
    "no-pieces": "last piece leaves the board",
    "no-move": "has no move on their turn",
}
MARKS = {"your piece": "X", "a piece": "X", "an enemy piece": "O", "an empty square": "."}
SAME_KIND = "both players use the same kind"


def _directions(words):
    found = []
    for name, directions in DIRECTIONS.items():
        if name in words:
            words, found = words.replace(name, ""), found + directions
    return found + [
        (*COMPASS[word], word) for word in re.findall(r"[\w-]+", words) if word in COMPASS
    ]


def _place(words):
    return "hub" if words == "the middle" else words.strip('"').removeprefix("the ")


def _marks(words):
    return "".join(MARKS[mark] for mark in words.split(", "))


def _amounts(words):
    return [*map(int, re.findall(r"\d+", words))] or [*range(1, 251)]


def _read_move(sentence, ways):
    """Adds one sentence's move to a side's `ways`."""
    piece, change = r"(?:one of your pieces|a piece)", ways["change"]
    over = r"one of your pieces (.*) over the enemy piece next to it, to the empty square beyond\."
    known = {
        rf"put {piece} on any empty (?:square|point)": lambda: ("place", "anywhere"),
        rf"put {piece} on the lowest empty square of any column": lambda: ("place", "drop"),
        rf"move {piece} one square (.*), to an empty square": lambda d: ("step", _directions(d)),
        rf"move {piece} along a line, (.*), to the next point if it is empty":
            lambda d: ("step", _directions(d)),
        rf"move {piece} one square (.*) onto an enemy piece, and take that piece off":
            lambda d: ("capture", _directions(d)),
        rf"jump {over} Take the enemy piece off": lambda d: ("jump", _directions(d)),
        rf"hop {over} The enemy piece stays": lambda d: ("XO.", ".OX", _directions(d)),
        r"jump a piece (.*) over the piece next to it, to the empty square beyond\. Take off the "
        r"piece that it jumped over": lambda d: ("XX.", "..X", _directions(d)),
        r"put one of the other player's pieces on any empty square": lambda: (".", "O", []),
        r"take any one (?:of your own pieces|piece) off the board": lambda: ("X", ".", []),
        r"put (?:your )?pieces on (\d) empty squares that touch, ([^.]*)":
            lambda n, d: ("." * int(n), "X" * int(n), _directions(d)),
        r"take off (\d) (?:of your own )?pieces that touch, ([^.]*)":
            lambda n, d: ("X" * int(n), "." * int(n), _directions(d)),
        r"find ([^.]*), and change it to ([^.]*)": lambda a, b: (_marks(a), _marks(b), []),
        r"find \d squares in a line, going (.*), that are: (.*)\. Change them to: ([^.]*)":
            lambda d, a, b: (_marks(a), _marks(b), _directions(d)),
        r"choose a piece and bite: take it off, with every piece that is below it, to its right, "
        r"or both": lambda: ("bite", True),
        r"(?:choose one heap and )?take ([^.]*) from (?:it|the heap)":
            lambda a: ("take", _amounts(a)),
        r"take the same number from every heap: ([^.]*)": lambda a: ("take alike", _amounts(a)),
        r"(?:if one of your pieces is at the edge, step it|step a piece that is at the edge) "
        r"off the board, going ([^.]*)": lambda d: ("leave", _directions(d)),
        r"add ([^.]*) to the count, and say the new number": lambda a: ("add", _amounts(a)),
        rf"A piece may go to ({PLACE}) only from beside an enemy piece":
            lambda p: ("to", [_place(p)]),
        r"You have (\d+) pieces?\. Put them all on the board before you make any other move":
            lambda n: ("pieces each", int(n)),
        r"If you can take an enemy piece, you must": lambda: ("must capture", True),
        r"A piece that reaches the far row becomes a king, .* the same kinds of move, but ([^.]*)":
            lambda d: ("kings", _directions(d)),
    }  # fmt: skip
    [read] = [
        what(*found.groups())
        for pattern, what in known.items()
        if (found := re.match(pattern + r"\.", sentence))
    ]
    if read[2:]:
        change.append(read)
    else:
        ways[read[0]] = [*ways[read[0]], *read[1]] if isinstance(read[1], list) else read[1]


def _read_ends(text, machine):
    """In the order in which they are said."""
    result, found = "|".join(RESULTS), []
    for kind, words in ENDINGS.items():
        for said in re.finditer(rf"(?:only \(the (\w+)\): )?A player \w+ {words} ({result})", text):
            whose, *what, outcome = said.groups()
            sides = {"machine": [machine], "human": [1 - machine], None: [0, 1]}[whose]
            what = int(what[0]) if kind == "line" else [*map(_place, what)]
            found.append((said.start(), (kind, RESULTS[outcome], what, sides)))
    last = "takes the last piece|who says \\d+|fills up first, [a-z ]*?"
    if said := re.search(rf"({last}) ({result})", text):  # for the other player, whose turn it is
        found.append((len(text), ("no-move", 2 - RESULTS[said[2]], [], [0, 1])))
    return [end for _, end in sorted(found)]


def _read_places(text, start):
    def square(name):
        if start.ring:
            return (int(name[1:]) - 1) % (start.ring + 1)
        return (start.rows - int(name[1:])) * start.columns + ord(name[0]) - ord("a")

    named = re.findall(r'"([^"]*)" means any one of these groups: ([a-z0-9,+ ]*)\.', text)
    named += [
        (n, re.sub(", | and ", "+", s))
        for n, s in re.findall(r'"([^"]*)" means ([a-z]\d[^.]*)\.', text)
    ]
    named += [(name, name) for name in re.findall(r'"([a-z]\d+)"', text)]
    return {
        n: [[*map(square, s.split("+"))] for s in re.split(", | or ", sets)] for n, sets in named
    }


def read_game(cover, definition):
    """The rules on the cover, for tests/plain.py. `definition` gives its picture, or its table."""
    text = cover.partition(" The game ")[2].partition(" Three jobs ")[0]
    machine = 0 if "The machine moves first" in text or "moves first. The human is" in text else 1
    rules = with_board(
        definition, shared_pieces=SAME_KIND in text or "and bite" in text,
        sides=[no_moves(), no_moves()], ends=_read_ends(text, machine),
        places=_read_places(text, definition.rules),
        count_to=int(found[1]) if (found := re.search(r"may go past (\d+)", text)) else 0,
    )  # fmt: skip
    opening = "On your turn, |Or instead, |Once all your pieces are on the board, "
    limit = r"(?=You have \d|If you can take an enemy|A piece that reaches|A piece may go)"
    starts = [*re.finditer(rf"(?:only \(the (\w+)\): |(?<!\): ))(?:{opening}|{limit})", text)]
    for found, end in zip(starts, [*(each.start() for each in starts[1:]), None], strict=False):
        for side in {"machine": [machine], "human": [1 - machine], None: [0, 1]}[found[1]]:
            _read_move(text[found.end() : end], rules.sides[side])
    return rules


class Operator:
    """`boxes` holds {colour: beads} by box, and `mat` the (box, colour) of each bead drawn."""

    def __init__(self, card, boxes, hearts=()):
        self.card, self.boxes, self.labels = card, boxes, {n: dict(b) for n, b in boxes.items()}
        rows = re.split("• (?:Put the boxes back|Write down)", card)[0]
        parts = re.split(f"({'|'.join(OCCASIONS)}) ", rows)
        self.after = {
            OCCASIONS[w]: s.strip() for w, s in zip(parts[1::2], parts[2::2], strict=True)
        }
        if "slip" in self.after:
            self.after["check"], self.after[LOSS] = self.after[LOSS], self.after["no slip"]
        self.mat, self.hearts, self.lost_before = [], set(hearts), False

    def has_a_bead(self, box):
        """After any refill."""
        if not any(self.boxes[box].values()):
            crossed = "If every colour is crossed out in a box with a heart, rub out its crosses"
            for_heart = "If a box with a heart is empty when you go to shake it, fill it as its"
            for_heart += f" label says|{crossed}"
            for_any = "If the box is empty, fill it as its label says|crossed out, rub out its"
            if re.search(f"{for_any}|{for_heart}" if box in self.hearts else for_any, self.card):
                self.boxes[box] = dict(self.labels[box])
            elif put_in := re.search(r"is empty, put in (\d+) beads? of each colour", self.card):
                self.boxes[box] = dict.fromkeys(self.labels[box], int(put_in[1]))
        return any(self.boxes[box].values())

    def plays_on(self):
        """At an empty box. Else it resigns."""
        if "is empty, take away the last bead on the mat, and put the others back" in self.card:
            for box, colour in self.mat[-1:]:
                self.boxes[box][colour] -= 1
            self.mat = []
            return True
        empty = "box is empty|box is crossed out|happens in any other box"
        assert re.search(f"({empty}), the machine resigns", self.card)
        return False

    def _finds_a_slip(self, result):
        """Obeys the rows that come before an ordinary defeat's."""
        lost_before, self.lost_before = self.lost_before, result == LOSS
        with_hearts = [bead for bead in self.mat if bead[0] in self.hearts]
        if result != LOSS or "slip" not in self.after or not with_hearts:
            return False
        box, colour = with_hearts[-1]
        asks = {
            "Is it empty?": sum(self.boxes[box].values()) == 1,
            "Is only one colour open there?": sum(map(bool, self.boxes[box].values())) == 1,
            "Is it empty, or is all in it the colour that was drawn?":
                not self._has_another_colour(box, colour),
        }  # fmt: skip
        where = "on the mat that has a heart, and look inside|that you wrote down that has a heart"
        slipped = asks[
            re.fullmatch(rf"Find the last box (?:{where})\. (.*)", self.after["check"])[1]
        ]
        told = re.fullmatch(
            r"Somebody made a mistake\. (?:Put every bead back|Cross out nothing), and have the "
            r"recorder write a star\.( Is this also the second defeat in a row\? Only then, "
            r"(?:make that box hold what its label says|rub out that box's crosses)\.)?",
            self.after["slip"],
        )
        if slipped and lost_before and told[1]:
            self.boxes[box] = dict(self.labels[box])
        return slipped

    def _has_another_colour(self, box, colour):
        return any(beads for other, beads in self.boxes[box].items() if other != colour)

    def _back_to_a_choice(self):
        """The last bead, and the one before for as long as a box holds no other colour."""
        for place in reversed(range(len(self.mat))):
            if self._has_another_colour(*self.mat[place]):
                return self.mat[place:]
        return []

    def _back_while_empty(self):
        for place in reversed(range(len(self.mat))):
            if sum(self.boxes[self.mat[place][0]].values()) > 1:
                return self.mat[place:]
        return []

    def _instructions(self, ended_game, lost_at_once=()):
        """Each sentence that it knows: the beads concerned, and what is done with each."""
        back, more = r"Put every bead back in its own box", r"(\d+) more beads?"
        mat, last, chosen = self.mat, self.mat[-1:], self._back_to_a_choice()
        as_far = "as far as it has them"
        look = r"Look at the last box and colour that you wrote down\."
        cross = rf"{look} Cross out that colour in that box\."
        unblocked = list({*last, *lost_at_once})
        return {
            r"Cross out nothing\.": ([], "add"),
            cross: (last, "take"),
            r"Cross out every colour that you wrote down in this game, each in its own box\.": (
                mat,
                "take",
            ),
            rf"{cross} Is the whole box crossed out now\? Then do the same for the one before, and "
            r"so on\. But if that would use up every box of this game, cross out nothing\.": (
                self._back_while_empty(),
                "take",
            ),
            rf"{cross} Did the human win with the very next move\? Then check the other colours in "
            r"that box\. Cross out each one that would also let the human win straight away\. "
            r"To check, take back the last two moves and try each colour\."
            r"(?: If the machine resigned, cross out only that one colour\.)?": (
                unblocked,
                "take",
            ),
            r"Take away the last bead\. Did the human win with the very next move\? Then take out "
            r"of that box every bead whose move would also have lost straight away\. Put the rest "
            r"back\.": (unblocked, "clear" if lost_at_once else "take"),
            rf"{look} Keep that colour\. Cross out the others in that box\.": (last, "keep"),
            r"Did the last colour that you wrote down end the game\? Then cross out all the other "
            r"colours in its box\.": (last * ended_game, "keep"),
            r"Look at the boxes that you wrote down in this game\. Find the last one that still "
            r"has two or more colours open\. Keep the colour that was drawn there\. Cross out the "
            r"others\.": (chosen[:1], "keep"),
            rf"{back}\.": ([], "add"),
            rf"{back}, with {more} of the same colour\.": (mat, "add"),
            rf"{back}\. To the last one, add {more} of the same colour\.": (last, "add"),
            rf"{back}\. If each of those boxes holds only one colour, stop\. Otherwise add {more} "
            r"like the last bead\. If its box holds only one colour, do the same for the bead "
            r"before it, and so on\.": (chosen, "add"),
            r"Take away every bead on the mat\. They go in the bag of spares\.": (mat, "take"),
            rf"Take away every bead on the mat, and {more} of the same colour from each box, "
            rf"{as_far}\.": (mat, "take"),
            r"Take away the last bead on the mat: it goes in the bag of spares\. Put any others "
            r"back in their own boxes\.": (last, "take"),
            rf"Take away the last bead on the mat, and {more} of that colour from its box, "
            rf"{as_far}\. Put any others back in their own boxes\.": (last, "take"),
            r"Find the last box on the mat that still holds a colour other than its drawn "
            r"bead's\. Take away that drawn bead, and the beads drawn after it\. Put the rest "
            r"back\. Is there no such box\? Then put every bead back\.": (chosen, "take"),
            r"Find the last box on the mat that is not empty\. Take away the bead drawn from it, "
            r"and the beads drawn after that\. Put the rest back\. Is every box on the mat "
            r"empty\? Then put every bead back\.": (self._back_while_empty(), "take"),
            r"If no box on the mat holds another colour than its bead's, put every bead back\. "
            rf"Otherwise take away the last bead, and {more} of that colour from its box, "
            rf"{as_far}\. If its box holds no other colour, do the same for the bead before it, "
            r"and so on\. Put the rest back\.": (chosen, "take"),
            rf"{back}\. If the last bead's move ended the game, take all the other colours out "
            r"of that box\.": (last * ended_game, "keep"),
            rf"{back}\. Find the last box on the mat that holds more than one colour\. Leave in "
            r"it only the colour that was drawn\.": (chosen[:1], "keep"),
        }

    def after_the_game(self, result, ended_game, lost_at_once):
        """Returns the sentence about beads that it obeyed, if any."""
        if self._finds_a_slip(result):
            self.mat = []
            return None
        most, never = (
            r"(?: Stop adding when a box holds (?P<most>\d+) beads\.)?"
            r"(?: Stop adding a colour when the box holds (?P<each>\d+) of it\.)?",
            r"(?P<never> Never (?:take|cross out) a box's very last [^.]*\.)?"
            r"(?P<colour> Never take a box's last bead of a colour; put it back instead\.)?"
            r"(?P<renew> When a colour runs out, give it its starting beads again\.)?"
            r"(?: Never take the very last bead of box(?:es)? "
            r"(?P<low>\d+)-?(?P<high>\d*);[^.]*\.)?",
        )
        [(pattern, found, (beads, job))] = [
            (pattern, found, what)
            for pattern, what in self._instructions(ended_game, lost_at_once).items()
            if (found := re.fullmatch(pattern + most + never, self.after[result]))
        ]
        more = int(found[1]) if r"(\d+) more" in pattern else 0
        for number, colour in beads:
            box = self.boxes[number]
            if job == "clear":
                box[colour] = 0
            if job == "keep":
                box.update({other: 0 for other in box if other != colour})
            for _ in range(more if job == "add" else more + 1 if job == "take" else 0):
                full = box[colour] >= int(found["each"] or 10**9)
                if job == "add" and sum(box.values()) < int(found["most"] or 10**9) and not full:
                    box[colour] += 1
                named = found["low"] and int(found["low"]) <= number <= int(
                    found["high"] or found["low"]
                )
                stays = sum(box.values()) == 1 and (found["never"] or named)
                if job == "take" and box[colour] > bool(found["colour"]) and not stays:
                    box[colour] -= 1
            if found["renew"] and not box[colour]:
                box[colour] = self.labels[number][colour]
        self.mat = []
        return pattern
