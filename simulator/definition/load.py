"""From a built-in's name or a file to a checked Definition."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import NamedTuple

from simulator.definition.board import with_blocks, with_comments
from simulator.definition.box_list import read_box_list
from simulator.definition.counting import counting_table
from simulator.definition.ends import check_ends, doubtful_ends, ends_of
from simulator.definition.model import (
    SYMBOLS,
    BoxList,
    Definition,
    End,
    Ending,
    Piece,
    Recipe,
    Result,
    Rules,
)
from simulator.definition.places import Places
from simulator.definition.schema import (
    KEEP_AFTER,
    KEEP_THE_BLOCK,
    DefinitionFile,
    KitKeys,
    TabledFile,
)
from simulator.definition.table_file import read_table
from simulator.definition.ways import check_ways, doubtful_ways, ways_of
from simulator.errors import MatchboxError, did_you_mean
from simulator.reading.document import Document, Place, parse_document, plain_word, read_document
from simulator.reading.fields import Mistake, validate
from simulator.reading.text import one_line
from simulator.reading.workbook import WORKBOOK_ENDINGS
from simulator.templates import built_in_files

MOST_NAME = 80
_RULE_KEYS = ("board", "heaps", "count to", "table", "places", "moves", "end")
_RULE_SWITCHES = ("shared pieces", "mirror openings")
MOST_ABOUT = 400


class GivenGame(NamedTuple):
    rules: Rules
    told_rules: tuple[str, ...] = ()
    table_file: Path | None = None
    warnings: tuple[MatchboxError, ...] = ()


def built_in_file(name: str) -> Path | None:
    return built_in_files().get(plain_word(name).replace(" ", "-"))


def find_definition(game: str | PathLike[str]) -> Path:
    """The file that GAME stands for: a file of that name, or else a built-in."""
    typed = str(game)
    path = Path(typed)
    if path.suffix.lower() in (".csv", ".tsv", ".py", *WORKBOOK_ENDINGS):
        remedy = (
            "Name the game first, and a log after it. A table of moves, which a Python program "
            "may write, needs a YAML file with the line 'table: FILE.csv'."
        )
        raise MatchboxError("This is not a game's definition.", remedy, file=path)
    if path.is_file():
        return path
    if built_in := built_in_file(typed):
        return built_in
    for ending in (".yaml", ".yml", ".txt", ".yaml.txt"):  # editors hide and add endings
        if (longer := Path(typed + ending)).is_file():
            return longer
    nearby = [file.name for file in Path().glob("*.y*ml")]
    remedy = did_you_mean(typed, [*built_in_files(), *nearby])
    if not remedy.startswith("Did"):
        remedy = "'matchbox games' lists the built-ins, and says which game each one plays."
    raise MatchboxError(f"'{typed}' is neither a file nor a built-in game.", remedy)


def load_definition(game: str | PathLike[str]) -> Definition:
    path = find_definition(game)
    is_built_in = path in built_in_files().values()
    return _define(_extended(_built_in(path) if is_built_in else read_document(path)))


def _built_in(path: Path) -> Document:
    """Its tables stand beside it, wherever it is used from."""
    document = parse_document(path.read_text("utf-8"), path.stem)
    for section, key in ((document.data, "table"), (document.data.get("machine", {}), "own boxes")):
        if key in section:
            section[key] = (path.parent / section[key]).as_posix()
    return document


def parse_definition(text: str, file: str = "definition") -> Definition:
    return _define(_extended(parse_document(text, file)))


def with_key(definition: Definition, key: str, value: str) -> Definition:
    """As if it had this line: among its rules, or else in its `machine` section."""
    source, line = definition.source, f"{key}: {value}"
    given = parse_document(f"machine:\n  {line}\n", line).data["machine"]
    if key not in _RULE_KEYS:
        given = {"machine": {**(source.data.get("machine") or {}), **given}}
    return _define(replace(source, data={**source.data, **given}))


def _extended(document: Document) -> Document:
    name = document.data.get("extends")
    if not isinstance(name, str):
        return document
    if not (path := built_in_file(name)):
        remedy = did_you_mean(name, built_in_files())
        raise document.error(f"'{name}' is not a built-in game.", remedy, "extends")
    data = dict(_extended(_built_in(path)).data)
    lines: dict[Place, int] = {(key,): document.lines["extends",] for key in data}
    given = document.data.keys() & {*_RULE_KEYS, *_RULE_SWITCHES}
    if any(data.get(key) != document.data[key] for key in given):
        data.pop("about", None)  # it tells the rules of another game
    if isinstance(own := document.data.get("machine"), dict) and own.get("own boxes"):
        data.get("machine", {}).pop("number by", None)  # the table gives the numbers
    for key, value in document.data.items():
        one_by_one = key in ("machine", "supplies") and isinstance(value, dict)
        data[key] = {**data.get(key, {}), **value} if one_by_one else value
    return replace(document, data=data, lines={**lines, **document.lines})


def _define(document: Document) -> Definition:
    document = _with_blocked_squares(_with_numbering(document))
    file: KitKeys
    if document.data.get("table") is None:
        file = validate(DefinitionFile, document)
        game = GivenGame(_rules(file, document))
    else:
        file = validate(TabledFile, document)
        game = _tabled_game(file, document)
    rules = game.rules
    _check_machine(file, rules, document)
    for key, words, most in (("name", file.name, MOST_NAME), ("about", file.about, MOST_ABOUT)):
        if len(words) > most:
            raise document.error(f"'{key}' is too long.", f"Keep it to {most} characters.", key)
    own_boxes = _own_boxes(file, rules, document)
    by_heap = file.machine.number_by == "heap size" or bool(rules.count_to and not own_boxes)
    return Definition(
        name=one_line(file.name or Path(document.file).stem)[:MOST_NAME],
        about=one_line(file.about),
        rules=rules,
        recipe=replace(_recipe(file), own_boxes=own_boxes, number_by_heap=by_heap),
        supplies=file.supplies.supplies(),
        pieces=_pieces(file, rules, document),
        language=one_line(file.language),
        told_rules=game.told_rules,
        table_file=game.table_file,
        source=replace(
            document,
            warnings=(
                *document.warnings,
                *_cut_short(document),
                *_dashes(rules, document),
                *doubtful_ways(rules, document),
                *doubtful_ends(rules, document),
                *game.warnings,
                *(own_boxes.warnings if own_boxes else ()),
            ),
        ),
    )


def _with_numbering(document: Document) -> Document:
    """`number by` is as likely to be written beside `colour by`."""
    supplies, machine = document.data.get("supplies"), document.data.get("machine") or {}
    if not (isinstance(supplies, dict) and "number by" in supplies and isinstance(machine, dict)):
        return document
    supplies = dict(supplies)
    machine = {**machine, "number by": supplies.pop("number by")}
    lines = {**document.lines, ("machine", "number by"): document.lines["supplies", "number by"]}
    data = {**document.data, "supplies": supplies, "machine": machine}
    return replace(document, data=data, lines=lines)


def _table_named(typed: str, remedy: str, document: Document, *place: str) -> Path:
    path = Path(document.file).parent / typed.replace("\\", "/")
    endings = ("", ".csv", ".xlsx", ".ods")
    if not (found := next(filter(isfile, (f"{path}{ending}" for ending in endings)), None)):
        raise document.error(
            f"There is no file '{path}'.", f"Put it beside this file. {remedy}", *place
        )
    return Path(found)


def _own_boxes(file: KitKeys, rules: Rules, document: Document) -> BoxList | None:
    if not (typed := file.machine.own_boxes):
        return None
    remedy = "'matchbox boxes GAME --csv FILE' starts one."
    path = _table_named(typed, remedy, document, "machine", "own boxes")
    return read_box_list(path, rules, file.supplies.supplies())


def _tabled_game(file: TabledFile, document: Document) -> GivenGame:
    path = _table_named(file.table, "If a program writes it, run that first.", document, "table")
    table, warnings = read_table(path)
    if not file.rules:
        cause = "The game has no 'rules', so its rulebook cannot say how to play."
        warnings.append(document.error(cause, "Add 'rules:', with a list of sentences.", "table"))
    rules = Rules(
        ways=(),
        ends=(End(Ending.LISTED, Result.DRAW),),
        board=("." * table.columns,) * (table.pictures.shape[1] // table.columns),
        shared_pieces=not any(SYMBOLS[cell] in "OQ" for cell in table.cells_used),
        repeat=file.end.repeat,
        table=table,
    )
    return GivenGame(rules, tuple(map(one_line, file.rules)), path, tuple(warnings))


def _with_blocked_squares(document: Document) -> Document:
    """Takes back the `#` squares that YAML drops as comments, and warns if both make sense."""
    first, *below = document.typed("board") or [""]
    rows = [] if first.strip().startswith(("|", ">")) else [first]
    rows += [row for row in below if row[:1] in (" ", "-")]
    if isinstance(document.data.get("board"), list):
        rows = [re.sub(r"^\s*- ", "", row) for row in rows]
    rows = [re.sub(r"[\[\],'\"]", "", row) for row in rows]
    # Inside quotes or brackets YAML has dropped nothing, and nobody writes a comment.
    if first.strip().startswith(("[", "'", '"')) or not (blocked := with_blocks(rows)):
        return document
    warnings = list(document.warnings)
    with suppress(Mistake):
        if with_comments(rows):
            cause = "Each # on the board is read as a blocked square."
            remedy = (
                "If it starts a comment, write some words after it. If not, all is well; to be "
                'rid of this warning, write the rows in quotes, as in ["#..", "..."].'
            )
            warnings.append(document.error(cause, remedy, "board"))
    data = {**document.data, "board": "\n".join(blocked)}
    return replace(document, data=data, warnings=tuple(warnings))


def _dashes(rules: Rules, document: Document) -> Iterator[MatchboxError]:
    typed = str(document.data.get("board"))
    if not rules.links and "." in typed and re.search(r"(?m)^ *([XO.] ?- ?){2,}[XO.] *$", typed):
        cause = "Each - on the board is read as an empty square, as no row has only | / or \\."
        yield document.error(cause, "For points in a row, leave the dashes out.", "board")


def _cut_short(document: Document) -> Iterator[MatchboxError]:
    """Warnings for free text in which a word such as `#science` starts a comment."""
    sides = [("pieces", side, *more) for side in "xo" for more in ((), ("name",))]
    things = [("supplies", thing, "name") for thing in ("container", "bead")]
    for place in [("name",), ("about",), *sides, *things]:
        typed = " ".join(document.typed(*place)[:1])
        if lost := re.match(r"""(?!\s*["'|>{])[^#]*\s(#[^\s#].*)""", typed):
            cause = f"'{lost[1].strip()}' is left out, because # starts a comment."
            remedy = "To keep it, put the text in quotes. For a comment, put a space after the #."
            yield document.error(cause, remedy, *place)


def _rules(file: DefinitionFile, document: Document) -> Rules:
    starts = {"board": file.board.rows, "heaps": file.heaps, "count to": file.count_to}
    if len(given := [key for key, start in starts.items() if start]) > 1:
        remedy = "Keep one. To drop a key that 'extends' brought, write it with nothing after it."
        first = "a 'board'" if given[0] == "board" else f"'{given[0]}'"
        cause = f"A game has {first} or '{given[1]}', not both."
        raise document.error(cause, remedy, given[1])
    if not given:
        remedy = "Add one of them, or 'count to', or a 'table'."
        raise document.error("The game has no 'board' and no 'heaps'.", remedy, "moves")
    rules = Rules((), (), file.board.rows, file.heaps, links=file.board.links, ring=file.board.ring)
    places = Places(rules, file.places, document)
    ways, ends = ways_of(file, places), ends_of(file.end, places)
    rules = replace(
        rules,
        ways=ways,
        ends=tuple(ends),
        shared_pieces=not file.heaps and (file.shared_pieces or any(w.key == "bite" for w in ways)),
        repeat=file.end.repeat,
        mirror_openings=file.mirror_openings,
        count_to=file.count_to,
    )
    check_ways(rules, document)
    check_ends(ends, rules, document)
    _check_board(file, rules, document)
    if not rules.count_to:
        return rules
    if not rules.setting("add", 0):
        cause = "The game is over before it starts, as X cannot add anything."
        raise document.error(cause, "Count further, or add less.", "count to")
    return replace(rules, board=(".",), shared_pieces=True, table=counting_table(rules))


def _recipe(file: KitKeys) -> Recipe:
    machine = file.machine
    plays = {"first": 0, "second": 1, "either": 0}.get(machine.plays)
    return Recipe(
        plays=0 if machine.opening else plays,
        beads=machine.beads,
        after_win=machine.after_a_win,
        after_draw=machine.after_a_draw,
        after_loss=machine.after_a_loss,
        empty_box=machine.empty_box[0],
        refill=machine.empty_box[1],
        guided=bool(machine.other_boards and machine.own_boxes),
        no_box_for=machine.no_box_for,
        opening=machine.opening,
        symmetry=machine.symmetry == "all",
        merge_twins=machine.twin_moves == "merge",
        most_beads=machine.most_beads[0],
        most_of_colour=machine.most_beads[1],
        either=machine.plays == "either",
        shared=machine.learns_from == "class",
    )


def _pieces(file: KitKeys, rules: Rules, document: Document) -> tuple[Piece, Piece]:
    names, looks = ("X", "O"), ("cross", "nought")
    if not rules.has_own_pieces:
        look = file.pieces.x.look or (
            "stick" if rules.heaps else "square" if rules.setting("bite") else ""
        )
        names, looks = ("First player", "Second player"), (look or "cross",) * 2
    x, o = file.pieces.x, file.pieces.o
    if max(len(x.name), len(o.name)) > 24:
        raise document.error("A side's name is too long.", "Keep it to 24 characters.", "pieces")
    first = Piece(one_line(x.name) or names[0], x.look or looks[0])
    second = Piece(one_line(o.name) or names[1], o.look or looks[1])
    if (
        rules.has_own_pieces
        and first.look == second.look
        and first.look in ("cross", "nought", "stick")
    ):
        cause = f"Both sides' pieces would look like a {first.look}."
        raise document.error(cause, "Give one of them another look.", "pieces")
    return first, second


def _check_board(file: DefinitionFile, rules: Rules, document: Document) -> None:
    """Refuses keys that are each fine but make no game together."""
    error, squares = document.error, "".join(rules.board)
    if rules.shared_pieces and re.search("[OQ]", squares):
        raise error("The sides share their pieces, but the board holds O.", "Use X only.", "board")
    for side, king in enumerate("KQ"):
        if king in squares and not rules.setting("kings", side):
            cause = f"The board holds '{king}', a king, but the moves give that side no 'kings'."
            below = next(number for number, row in enumerate(rules.board) if king in row)
            if rules.links:
                below *= 2  # the lines have rows of their own
            remedy = "Draw it with X, O and '.', or add 'kings: any'."
            raise error(cause, remedy, "board", "text", below=below)
    if file.supplies.colour_by == "square" and {way.key for way in rules.ways} - {"place", "bite"}:
        cause = "Colours can go by square only in games of placing or biting."
        raise error(cause, "Write 'colour by: move'.", "supplies", "colour by")


def _check_machine(file: KitKeys, rules: Rules, document: Document) -> None:
    machine = file.machine
    if machine.opening and machine.plays in ("second", "either"):
        cause = f"A machine that plays {machine.plays} cannot have an 'opening'."
        raise document.error(cause, "Remove it, or write 'plays: first'.", "machine", "opening")
    if machine.other_boards and "own boxes" not in document.data["machine"]:
        cause = "'other boards' is for the boards that a table of 'own boxes' leaves out."
        remedy = "Add that table, or remove this line. 'matchbox tune --boxes' can write both."
        raise document.error(cause, remedy, "machine", "other boards")
    if machine.empty_box[0] == "any move" and rules.repeat:
        cause = (
            "'any move' clears the mat, which is needed to see that a game has come round again."
        )
        raise document.error(cause, "Write 'empty box: resign'.", "machine", "empty box")
    one_heap = len(rules.heaps) == 1 or rules.count_to
    if rules.count_to and machine.number_by == "turn" and "number_by" in machine.model_fields_set:
        cause = "In a game of counting, a box has the number on which it is opened."
        raise document.error(cause, "Remove this line.", "machine", "number by")
    if machine.number_by == "heap size" and (not one_heap or machine.own_boxes):
        cause = "Boxes can be numbered by a heap's size only in a game of one heap."
        cause = "The table in 'own boxes' gives the numbers." if machine.own_boxes else cause
        raise document.error(cause, "Remove this line.", "machine", "number by")
    for result in Result:
        key, reward = f"after a {result.word}", _recipe(file).reward(result)
        if (
            reward
            and (reward.keep or reward == KEEP_THE_BLOCK)
            and result not in KEEP_AFTER.get(reward.target, ())
        ):
            cause = f"'{reward.target}: keep' cannot be used {key}."
            raise document.error(cause, "Write a number of beads instead.", "machine", key)
