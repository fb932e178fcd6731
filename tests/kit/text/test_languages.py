"""The translations, a user's own, and what must be the same in every language."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import load_workbook

from benchmarks.gallery import EDITIONS, LESSONS, ROOT
from kit.drawing.pdf import PAPERS
from kit.logs.reading import read_log
from kit.paper.workbook import lesson_workbook
from kit.reports.forecast_film import learning_gif
from kit.text.catalogue import percent, speaking, t
from kit.text.languages import find_language, placeholders, translation_fault
from kit.text.message_files import bundled_files, english_messages, entries_in
from simulator import simulate
from simulator.definition.model import Result
from simulator.machine.opponents import OPPONENTS
from simulator.templates import built_in_files
from tests.kit.paper.pages import layout_faults, texts
from tests.support import built_in, case, disguised, run

TRANSLATED = ["de", "es", "fr"]
ENGLISH = english_messages()


def po_file(name, translations, language="ru"):
    blocks = [f'msgid ""\nmsgstr "Language: {language}\\n"']
    for key, text in translations.items():
        said = (json.dumps(each, ensure_ascii=False) for each in (key, ENGLISH[key], text))
        blocks.append("msgctxt {}\nmsgid {}\nmsgstr {}".format(*said))
    Path(name).write_text("\n\n".join(blocks), "utf-8")
    return name


def pdfs():
    return {path.name: path.read_bytes() for path in Path("out").rglob("*.pdf")}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_message_is_translated_from_todays_english(language):
    entries = [e for e in entries_in(bundled_files()[language].read_text("utf-8")) if e.id]
    assert {e.context: e.id for e in entries if e.string and not e.fuzzy} == ENGLISH
    assert {e.context: f for e in entries if (f := translation_fault(e.id, e.string))} == {}
    for entry in entries:
        facts = ({name for name, _ in placeholders(text)} for text in (entry.id, entry.string))
        assert next(facts) <= next(facts) | {"count"}, entry.context


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_the_rows_of_a_table_have_titles_of_their_own(language):
    """They are found by their titles."""
    messages = find_language(language).messages
    for family in ("figure.", "tune.row."):
        titles = [text for key, text in messages.items() if key.startswith(family)]
        assert len(set(titles)) == len(titles) > 5


@pytest.mark.parametrize(
    ("language", "said"),
    [
        ("de", "9,8\xa0% | 1.200 Spielen | 1 Spiel | Bauernschach"),
        ("French", "9,8\xa0% | 1\xa0200 parties | 1 partie | morpion"),
        ("ES", "9,8\xa0% | 1.200 partidas | 1 partida | tres en raya"),
        ("es-MX", "9.8\xa0% | 1,200 partidas"),
    ],
)
def test_numbers_plurals_and_names_are_the_languages_own(language, said):
    with speaking(find_language(language)):
        shown = [percent(0.098), *(t("forecast.never", name="", games=n) for n in (1200, 1))]
    shown += (
        run(*command, "--lang", language).out for command in (["games"], ["boxes", "hexapawn"])
    )
    shown = " ".join(shown).lower()
    assert [part for part in said.lower().split(" | ") if part not in shown] == []


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_every_page_fits(language):
    letter = ("--paper", "letter", "--games", 20, "--lang", language)  # the shorter paper
    fair = run("build", "hexapawn", "--for", "fair", "--minutes", 270, *letter)
    assert fair.status == 0 and "empty box" not in fair.err
    pack = run("build", "hexapawn-class", "--for", "class", "--sets", 2, *letter, "--json").json
    assert (pack["pages"], pack["code"]) == (3 + 2 * 3, built_in("hexapawn-class").code)
    Path("log.csv").write_text("game,beads,winner\n1,1Y,H\n2,2K,H\n3,zz,?", "utf-8")
    assert run("compare", "hexapawn", "log.csv", "--lang", language).status == 0
    assert len(files := pdfs()) > 12
    assert {name: found for name, pdf in files.items() if (found := [*layout_faults(pdf)])} == {}


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("lesson", LESSONS)
def test_each_ready_lesson_is_todays(lesson, edition):
    sample, (language, paper) = ROOT / "out" / "sample" / lesson / edition, EDITIONS[edition]
    run("build", LESSONS[lesson], "--for=class", "--lang", language, "--paper", paper, "--out=new")
    for path in (sample / "class-pack.pdf", sample / "slides.pdf"):
        today = Path("new", path.name).read_bytes()
        assert texts(path.read_bytes()) == texts(today), "run python -m benchmarks.gallery"
    same = (sample / "play.html").read_bytes() == Path("new/play.html").read_bytes()
    assert same, "run python -m benchmarks.gallery"


def test_the_test_of_a_page_sees_each_kind_of_fault():
    from kit.drawing.pdf import to_pdf
    from kit.drawing.scene import Scene

    page = Scene(*PAPERS["a4"])
    for x, y, text in ((50, 50, "one"), (52, 51, "two"), (3, 90, "edge"), (50, 120, "lon…")):
        page.text(x, y, text)
    assert [fault for _, fault, _ in layout_faults(to_pdf([page], ""))] == [
        "overlap",
        "margin",
        "cut",
    ]


def test_no_english_is_left_in_a_pseudo_language():
    pseudo = ("--lang", po_file("ru.po", {key: disguised(text) for key, text in ENGLISH.items()}))
    commands = [
        "build nim-8 --for fair --minutes 60 --games 20",
        "build hexapawn-class --for class --sets 2 --games 20",
        "boxes pong-hau-ki",
        "simulate hexapawn --opponent coach --kits 50 --details --trace --log 1.csv --no-pictures",
        "simulate nim-8 hexapawn --kits 50 --charts pdf",
        "compare hexapawn 1.csv",
        "match nim-8 coach random --games 10",
    ]
    ran = [run(*command.split(), *pseudo) for command in commands]
    assert [each.err for each in ran if each.status] == []
    shown = [each.out for each in ran] + [page for pdf in pdfs().values() for page in texts(pdf)]
    files = r"\S*(/|\.(pdf|csv|xlsx|html))\S*"
    typed = {*OPPONENTS, *"-".join(built_in_files()).split("-")}
    assert set(re.findall("[A-Za-z][a-z]{2,}", re.sub(files, "", " ".join(shown)))) <= typed


def test_json_is_the_same_in_every_language():
    run("simulate", "nim-8", "--opponent", "random", "--log", "log.csv", "--no-pictures")
    for command in ("games", "boxes hexapawn", "simulate nim-8 --kits 20 --trace --no-pictures"):
        assert (
            run(*command.split(), "--json", "--lang", "fr").json
            == run(*command.split(), "--json").json
        )
    verdicts = (run("compare", "nim-8", "log.csv", "--json", "--lang", x) for x in ("de", "en"))
    assert next(verdicts).json == next(verdicts).json


def test_a_build_in_another_language_leaves_the_first():
    Path("mine.yaml").write_text("extends: nim-8\nlanguage: de", "utf-8")
    builds = {"out/mine/de": [], "out/mine": ["--lang", "en"], "es": ["--lang=es", "--out=es"]}
    for flags in builds.values():
        assert run("build", "mine.yaml", "--games", 20, *flags).status == 0
    pages = [Path(folder, "play.html").read_text("utf-8") for folder in builds]
    assert [re.search('<html lang="(..)', page)[1] for page in pages] == ["de", "en", "es"]


def test_a_definition_names_its_language_and_the_flag_overrules_it():
    Path("de.yaml").write_text("extends: hexapawn\nlanguage: Deutsch", "utf-8")
    assert "Schachtel" in run("boxes", "de.yaml").out
    assert run("boxes", "de.yaml", "--lang", "en").out == run("boxes", "hexapawn").out
    assert run("boxes", "de.yaml", "--json").json["code"] == built_in("hexapawn").code
    Path("de.yaml").write_text("extends: hexapawn\nlanguage: dee", "utf-8")
    assert re.search(r"de.yaml, line 2.*no language 'dee'", run("boxes", "de.yaml").err, re.S)


@pytest.mark.parametrize(
    "log",
    [
        "Spiel;Perlen;Sieger\n1;2 schwarz;Mensch\n2;1 Gelb;Herausforderer\n3;;",
        "Spiel;Sieger;Perlen\n1;H;2K\n2;Mensch;1 gelbe",
        "Partie;Perles;Gagnant\n1;2 noire;humain\n2;1 jaune;Humain",
        "Partida,Cuentas,Ganador\n1,2 negra,humano\n2,1 amarillo,persona",
    ],
)
def test_a_log_in_any_language_is_read_with_no_flag(log):
    Path("log.csv").write_bytes(log.encode("cp1252"))
    Path("plain.csv").write_text("game,beads,winner\n1,2K,H\n2,1Y,H", "utf-8")
    theirs, plain = (read_log(built_in("hexapawn"), Path(f)) for f in ("log.csv", "plain.csv"))
    assert (theirs.problems, len(theirs.games)) == ([], 2)
    assert theirs.kit.contents == plain.kit.contents


@pytest.mark.parametrize("language", TRANSLATED)
def test_what_our_sheets_print_is_read_back(language):
    messages, results = find_language(language).messages, [Result.WIN, Result.LOSS, Result.DRAW]
    circled = [messages[f"circled.{result.name.lower()}"] for result in results]
    Path("log.csv").write_text("\n".join(["winner", *circled, "M"]), "utf-8")
    games = read_log(built_in("menace"), Path("log.csv")).games
    assert [game.result for game in games] == [*results, Result.WIN]


def test_a_users_file_may_be_partial():
    po_file("it.po", {"colour.black": "nero"}, "it")
    shown = run("boxes", "hexapawn", "--lang", "it.po").out
    assert "nero" in shown and "white" in shown and "black" not in shown


def test_a_translation_of_an_older_sentence_is_not_used():
    ran = run("build", "menace-pocket", "--lang", case("it.po"), "--out", "kit")
    assert "The English has changed" in ran.err and "rules.no-box-forced" in ran.err
    rulebook = " ".join(texts(next(Path("kit").glob("*rulebook.pdf")).read_bytes()))
    assert "abbandona" not in rulebook and "only one move, play it" in rulebook


def test_letters_that_cannot_be_printed_give_english_on_paper_and_a_warning():
    ran = run("build", "menace-pocket", "--lang", case("ja.po"), "--out", "kit")
    assert "The font cannot print" in ran.err
    rulebook = " ".join(texts(next(Path("kit").glob("*rulebook.pdf")).read_bytes()))
    assert "??" not in rulebook and "only one move, play it" in rulebook
    assert "ルール" in Path("kit/play.html").read_text("utf-8")


def test_letters_that_cannot_be_printed_give_english_in_a_film_too():
    forecast = simulate(built_in("nim-8"), kits=20)
    english = learning_gif(forecast)
    for word, is_english in (("無敵", True), ("Imbattibile", False)):
        with speaking(find_language(po_file("mine.po", {"film.unbeatable": word}, "it"))):
            assert (learning_gif(forecast) == english) == is_english


@pytest.mark.parametrize("language", ["ja", "pl", "fr"])
def test_english_that_is_left_keeps_its_own_plurals_and_lists(language):
    with speaking(find_language(str(po_file("mine.po", {"colour.black": "x"}, language)))):
        said = [t("verdict.rounds", groups=count, rounds=1) for count in (0, 21)]
        assert said == ["0 groups played 1 round.", "21 groups played 1 round."]
        assert t("note.sheets", count=2, sheets=["a", "b"]) == "Sheets a and b are not used."


@pytest.mark.parametrize("name", ["Hlásenia / kolá", "'[x]'", "a" * 40, "Beads"])
def test_any_translation_makes_a_sheets_name(name):
    names = {"workbook.calls": name, "workbook.group": name}
    with speaking(find_language(str(po_file("mine.po", names, "sk")))):
        for game, sheets in (("hexapawn-class", 1), ("hexapawn", 4)):
            book = load_workbook(BytesIO(lesson_workbook(built_in(game), 3, 10)))
            assert len(book.sheetnames) == sheets


@pytest.mark.parametrize(
    ("text", "language", "cause"),
    [
        ("Scatola {scatola}", "it", r"line 5.*the English has no \{scatola\}"),
        ("Scatola {box:%}", "it", "line 5.*must be shown as it is"),
        ("Scatola {box:d", "it", "line 5.*no partner"),
        ("", "it", "no translations"),
        ("Scatola", "", "does not say its language"),
    ],
)
def test_a_mistake_in_a_users_file_is_named(text, language, cause):
    ran = run("boxes", "nim-8", "--lang", po_file("mine.po", {"page.box": text}, language))
    assert ran.status == 2 and re.search(f"mine.po.*{cause}", ran.err, re.S)


@pytest.mark.parametrize(
    ("language", "box", "cup"), [("en", r"\bbox", "9 cups"), ("de", "Schachtel", "9 Tassen")]
)
def test_a_cup_kit_never_says_box(language, box, cup):
    assert run("build", "nim-cups", "--games", 20, "--lang", language, "--out", "out").status == 0
    printed = " ".join(page for pdf in pdfs().values() for page in texts(pdf))
    assert cup in printed and re.findall(rf".{{0,30}}{box}.{{0,30}}", printed, re.I) == []
    assert "Shake cup" in Path("out/play.html").read_text("utf-8") or language != "en"
    assert re.search(box, run("boxes", "nim-8", "--lang", language).out)
