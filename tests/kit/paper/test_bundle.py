import re
from functools import cache
from pathlib import Path

import pytest

from kit import replay_log
from kit.drawing.pdf import PAPERS
from kit.drawing.style import Style
from kit.paper import bundle
from kit.paper.options import PrintOptions
from kit.paper.rulebook import Rulebook
from kit.paper.table_sheets import pieces_to_cut
from simulator.forecast.lesson import LessonOptions
from simulator.forecast.simulated_kit import worked_game
from simulator.templates import built_in_files
from tests.kit.paper.pages import has_colour, inked, letter_sizes, render, texts
from tests.random_kits import random_machine
from tests.support import built_in, case, machine_from, run, variant

ODD = """\
extends: menace-pocket
name: "Élève <b>Ёж</b> & {co} with a name that goes on and on and on for a long while"
about: "<img src=x> 100% &amp; more"
pieces: {X: "<i>Кот", O: "{0}"}
supplies: {container: mat}
"""


@cache
def kit(game, **options):
    machine = machine_from(ODD) if game == "odd" else built_in(game)
    files = bundle.kit_files(machine, PrintOptions(**options))
    return machine, {name: data for name, data in files.items() if name.endswith(".pdf")}


def rulebook(machine):
    return " ".join(texts(Rulebook(machine, PrintOptions()).book.to_pdf()))


@pytest.mark.parametrize(
    ("game", "paper"),
    [
        ("hexapawn", "a4"),
        ("menace", "letter"),
        ("nim-333", "letter"),
        ("chomp", "a4"),
        ("odd", "a4"),
    ],
)
def test_every_page_has_the_name_and_code_and_keeps_its_margins(game, paper):
    machine, files = kit(game, paper=PAPERS[paper])
    for name, pdf in files.items():
        assert b"/Duplex /Simplex" in pdf
        assert b"/FontFile2" in pdf and b"Helvetica" not in pdf
        for page, text in enumerate(texts(pdf)):
            assert machine.name[:20] in text and machine.code in text, (name, page)
            ink = inked(render(pdf, 2, page))
            assert ink.shape == pytest.approx([2 * side for side in PAPERS[paper][::-1]], abs=1)
            assert ink.sum() == ink[25:-25, 15:-15].sum(), (name, page)


def test_a_worked_game_that_is_taller_than_a_page():
    assert run("build", case("long-game.yaml"), "--games", 20).status == 0
    pages = texts(Path("out/long-game", bundle.RULEBOOK).read_bytes())
    assert "The record reads" in " ".join(pages)


def test_users_text_prints_as_typed():
    cover = texts(kit("odd", paper=PAPERS["a4"])[1][bundle.RULEBOOK])[0]
    for typed in ("Élève <b>Ёж</b> & {co}", "<img src=x> 100% &amp; more", "<i>Кот", "is {0}"):
        assert typed in cover


def test_a_character_that_the_font_lacks_is_reported():
    machine = machine_from("extends: nim-8\nname: Nim 尼")
    [warning] = bundle.warnings(machine, PrintOptions())
    assert re.match(r"game.yaml, line 2: .*U\+5C3C", warning)
    assert not list(bundle.warnings(machine_from(ODD), PrintOptions()))


def test_the_same_input_gives_the_same_bytes():
    machine, files = kit("hexapawn", paper=PAPERS["a4"])
    again = bundle.kit_files(machine)
    assert all(again[name] == data for name, data in files.items())


def test_mono_pages_have_no_colour():
    for pdf in kit("hexapawn", style=Style(mono=True))[1].values():
        assert not has_colour(pdf)


@pytest.mark.parametrize("sets", [1, 3])
def test_only_a_class_shops_for_groups(sets):
    pages = texts(kit("nim-8", **{"sets": sets} if sets > 1 else {})[1][bundle.GUIDE])
    [shopping] = (page.partition("Scissors") for page in pages if "Scissors" in page)
    assert ("each group's spare" in " ".join(shopping[2].split())) == (sets > 1)
    assert ("For 3 groups" if sets > 1 else "This is enough for") in shopping[0]
    assert ("pages for 3 groups" if sets > 1 else "pages for one kit") in pages[0]
    assert ("each group needs" if sets > 1 else "games, you need") in pages[0]


def test_sets_repeat_the_pages_and_scale_the_shopping():
    one, three = kit("nim-8")[1], kit("nim-8", sets=3)[1]
    for name in (bundle.RULEBOOK, bundle.FINDER, bundle.TABLE):
        assert texts(three[name]) == texts(one[name]) * 3
    shopping = texts(three[bundle.GUIDE])[1]
    assert "21 matchboxes" in shopping and "black (Hama H18) 7 0 24" in shopping


def test_the_guide_says_whether_a_kit_fits_the_lesson():
    assert re.search(
        r"% of kits are unbeatable. Half get", texts(kit("hexapawn-pocket")[1][bundle.GUIDE])[0]
    )
    assert (
        "learns from: class"
        in texts(kit("nim-8", sets=7, lesson=LessonOptions(sets=7))[1][bundle.GUIDE])[0]
    )
    guide = " ".join(texts(kit("menace", paper=PAPERS["letter"])[1][bundle.GUIDE]))
    assert "Do not promise an unbeatable machine" in guide and "304 matchboxes" in guide
    assert re.search(r"Usually by game 1 \d+%", guide)  # box 1 is the first to overflow
    assert re.search(r"(1[5-9]|20)% against perfect play", guide)  # 14% without slips


@pytest.mark.parametrize(
    ("machine", "says", "omits"),
    [
        (
            built_in("hexapawn"),
            ["box is empty", "far row", "look again", "made a mistake"],
            ["draw;", "a draw", "straight away", "cup"],
        ),
        (
            built_in("menace"),
            ["is a draw", "3 more beads", "only one move", "pencil one on box 1.", "cup"],
            ["win at once", "made a mistake"],
        ),
        (built_in("menace-pocket"), ["always plays b2", "win at once"], ["more bead", "cup"]),
        (built_in("menace-1963"), ["If no move can stop the human"], ["always plays"]),
        (built_in("hexapawn-reward"), ["all the other colours"], ["more bead"]),
        (built_in("nim-8"), ["take 1 or 2", "last piece wins"], ["a1", "mirror"]),
        (variant("nim-8", "empty box: never"), ["very last bead"], ["resigns"]),
        (
            variant("nim-8", "empty box: refill"),
            ["fill it as its label says, and carry"],
            ["resigns"],
        ),
        (variant("menace", "most beads: 30"), ["Stop adding when a box holds 30"], ["cup"]),
    ],
)
def test_the_rulebook_has_the_cases_that_a_kit_can_meet_and_no_others(machine, says, omits):
    text = rulebook(machine)
    assert [phrase for phrase in says if phrase not in text] == []
    assert [phrase for phrase in omits if phrase in text] == []


@pytest.mark.parametrize("game", sorted(set(built_in_files()) - {"octapawn"}))
def test_the_operators_card_is_one_page_and_the_worked_game_is_the_machines(game):
    machine = built_in(game)
    pages = texts(Rulebook(machine, PrintOptions(paper=PAPERS["letter"])).book.to_pdf())
    [card] = [page for page in pages if page.startswith("Operator's card")]
    assert "set up the next game" in card
    played = worked_game(machine)
    assert played.changes
    assert f'reads "{" ".join(map(machine.bead_name, played.drawn))}"' in " ".join(pages)


@pytest.mark.parametrize("seed", range(6))
def test_any_definition_makes_a_whole_kit(seed):
    machine = random_machine(seed + 20)
    files = bundle.kit_files(machine, PrintOptions(lesson=LessonOptions(games=20)))
    printed = " ".join(texts(files[bundle.TOPS]))
    assert printed.count(" each") == len(machine.boxes)


def test_the_risk_of_running_dry_names_the_slips_behind_it():
    guide = " ".join(texts(kit("hexapawn", paper=PAPERS["a4"])[1]["1-teacher-guide.pdf"]))
    risk = guide.partition("Can it run dry?")[2].partition("The busiest boxes")[0]
    assert "a misread colour 2.0% of the time" in risk


def test_the_guide_totals_its_pages_and_cut_outs():
    files = kit("nim-8", sets=3)[1]
    pages = sum(len(texts(pdf)) for pdf in files.values())
    # Each of 7 boxes has two labels, and there are 8 sticks.
    assert (
        f"3 groups it takes {pages} pages, {3 * (14 + 8)} cut-outs" in texts(files[bundle.GUIDE])[0]
    )


def test_childrens_pages_name_no_command_and_no_page_is_left_with_one_label():
    for paper in PAPERS.values():
        files = kit("hexapawn-reward", paper=paper)[1]
        assert "matchbox " not in " ".join(
            texts(files[bundle.TABLE]) + texts(files[bundle.RULEBOOK])
        )
        assert min(page.count(" each") for page in texts(files[bundle.TOPS])) > 5


def test_a_sheet_has_one_set_of_matchbox_labels_under_the_same_code():
    machine, files = kit("hexapawn-class", sets=3)
    [labels] = texts(files[bundle.TOPS])
    assert labels.count(machine.code) == 19 + 1
    assert len(texts(files[bundle.BOXES])) == 3 and bundle.FINDER not in files
    assert bundle.FINDER not in kit("menace-class")[1]


def test_the_sample_in_the_project_is_todays():
    sample = Path(__file__).parents[3] / "out" / "sample"
    assert run("build", "hexapawn-class").status == 0
    pdfs = sorted(sample.glob("*.pdf"))
    assert len(pdfs) == 3
    for path in pdfs:
        today = Path("out/hexapawn-class", path.name).read_bytes()
        assert texts(path.read_bytes()) == texts(today), "run python -m benchmarks.gallery"


def test_a_fair_gets_its_day_its_signs_and_its_labels_in_stages():
    Path("fair.yaml").write_text("extends: menace\nmachine: {most beads: 50}", "utf-8")
    flags = ("--for", "fair", "--days", 2, "--sheet", "L7654", "--end-sheet", "L7658", "--json")
    files = run("build", "fair.yaml", *flags).json["files"]
    pdfs = {
        Path(f).name: texts(Path(f).read_bytes())
        for f in files
        if f.endswith(".pdf") and "finder" not in f
    }
    assert {
        "poster.pdf",
        "table-signs.pdf",
        "volunteer-script.pdf",
        "shelf-plan.pdf",
        "fill-lines.pdf",
    } <= pdfs.keys()
    plan = " ".join(pdfs["1-fair-plan.pdf"])
    assert "after 6 hours" in plan and "lesson of" not in plan and "with a limit of 40" in plan
    days = re.findall(r"after 6 hours (\d+)", plan)
    assert days == ["90", "180"] and "8 sheets of stickers, Avery L7654" in plan
    assert len(pdfs["2-labels.pdf"]) == 8 and len(pdfs["2-labels-ends.pdf"]) == 2
    strips = len(re.findall(r"Box \d+", " ".join(pdfs["fill-lines.pdf"])))
    cups = " ".join(pdfs.get("overflow-cups.pdf", ())).count(" each")
    pieces = pieces_to_cut(built_in("menace"))
    assert strips and f"{pieces + strips + cups} cut-out" in plan
    _, *stages = re.split(r"Stage \d the next ", " ".join(pdfs["2-labels.pdf"]))
    assert [int(stage.split()[0]) for stage in stages] == [stage.count(" each") for stage in stages]
    assert len(stages) == 3 and sum(stage.count(" each") for stage in stages) == 304
    logs = [page for page in pdfs["5-table-sheets.pdf"] if page.startswith("Log sheet")]
    numbers = [int(n) for page in logs for n in re.findall(r"(\d+) M H D", page)]
    assert numbers == [*range(1, 226)] and all("defeats notes" in page for page in logs)
    [night] = pdfs["overnight-recount.pdf"]
    assert "After day 1" in night
    shelf = " ".join(pdfs["shelf-plan.pdf"])
    assert {str(n) for n in range(1, 305)} <= set(shelf.split())
    assert f"{19 * 35 + 4} mm wide, {16 * 15 + 4} mm high" in shelf
    for sign in ("poster.pdf", "table-signs.pdf"):  # capitals of 15 mm can be read at 3 m and more
        assert next(letter_sizes(Path("out/fair", sign).read_bytes())) >= 60
        assert len(pdfs[sign][0].partition("?")[0].split()) <= 6


def test_a_log_sheet_that_is_typed_up_with_its_notes_and_a_recount_is_read():
    rows = [
        "game,player,beads,winner,defeats,notes,event",
        "1,Al,2K,H,1,box 3 spilled,",
        ",,1K=2 1W=1,,,,set",
    ]
    Path("day.csv").write_text("\n".join(rows), "utf-8")
    assert replay_log(built_in("hexapawn"), "day.csv").contents[:5] == [2, 1, 0, 0, 1]


def test_a_fairs_plan_counts_its_own_pages_and_has_no_stub_of_an_hour():
    flags = ("--for", "fair", "--minutes", 121, "--games", 20, "--json")
    files = run("build", "hexapawn-pocket", *flags).json["files"]
    pdfs = {Path(f).name: texts(Path(f).read_bytes()) for f in files if f.endswith(".pdf")}
    plan = " ".join(pdfs["1-fair-plan.pdf"])
    assert f"It takes {sum(map(len, pdfs.values()))} pages" in plan
    assert re.findall(r"after (\d+) (?:minutes|hours)", plan) == ["60", "121"]
    assert len(pdfs["2-labels.pdf"]) == 1
