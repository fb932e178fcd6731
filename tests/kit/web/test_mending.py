"""After any mending, a child who does as it is told has boxes that match the log."""

import io
import re
from contextlib import redirect_stdout
from html import unescape
from pathlib import Path

import pytest

from kit.logs.reading import read_log
from kit.logs.session import Session
from kit.terminal.dialogue import Dialogue
from tests.kit.web.child import KITS, Child
from tests.kit.web.touching import download, other_tab, press, start
from tests.support import variant

STEPS = 250


def words(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def values(html, action):
    return re.findall(rf'data-action="{action}" value="([^"]*)"', html)


class AtThePage(Child):
    def __init__(self, page, machine, seed):
        super().__init__(machine, seed)
        self.page, self.done = page, set()
        self.html = page.locator("main").inner_html()
        page.add_style_tag(content="main { display: none }")  # painting is most of a tap's time

    def press(self, button, **fields):
        """A tap on a page that the class has since changed does not count, and the page says so."""
        self.html = press(self.page, button, **fields)
        alarm = words(self.html.partition("</p>")[0])
        assert not alarm or (self.machine.recipe.shared and "did not count" in alarm)
        self.hear_of_loose_beads(words(self.html.partition('id="wall"')[0]))
        return not alarm

    def jobs(self):
        checklist = self.html.partition('class="checklist"')[2].partition("<button")[0]
        found = re.findall(
            r'<input type="checkbox" id="([^"]*)"[^>]*>(.*?)</label>', checklist, re.S
        )
        return [
            (tick, int(words(job).split()[1]), words(job))
            for tick, job in found
            if tick not in self.done
        ]

    def do(self, tick, number, job):
        self.done.add(tick)
        if "must" in job:
            return self.fill(number, dict(re.findall(r"(\w+) ×(\d+)", job)))
        verb, count, colour = re.search(r"(?i).*(add|take away|put) (\d+|the) (\w+)", job).groups()
        if re.search("(?i)put .*back|you drew", job):
            assert (number, colour) in self.out
            self.put_back(lambda bead: bead == (number, colour))
        count = 1 if count == "the" else int(count)
        self.change((number, colour), {"add": count, "take away": -count, "put": 0}[verb.lower()])

    def mend(self):
        """True if it pressed something."""
        html = self.html
        offered = re.findall(r'<button id="(undo|undo-game|refill|begin)"(?![^>]*disabled)', html)
        if offered and self.maybe(0.7):
            return self.press(f"#{self.rng.choice(offered)}") or True
        if "phase-mend" in html:
            return False
        number = self.rng.choice([*(b[0] for b in self.out), *[self.rng.choice(self.beads)[0]]])
        if "phase-review" in html:  # as the form says
            for job in self.jobs():
                if job[1] == number:
                    self.do(*job)
        self.press(f"#box-{number}")
        counts = self.count(number)
        while not self.press("#recount", **counts):
            pass
        return True

    def step(self, careless=True):
        html = self.html
        jobs, box = self.jobs(), re.search(r"Shake box (\d+)", html)
        if careless and jobs and self.maybe(0.4):  # it stops half way through
            for job in self.rng.sample(jobs, self.rng.randint(0, len(jobs))):
                self.do(*job)
            if self.mend():
                return None
            return self.done.difference_update(tick for tick, *_ in jobs)
        if "phase-mend" in html:
            self.leave_out(re.findall(r'data-bead="([^"]*)"', html))
            self.done.clear()
        if "phase-mend" in html or "phase-review" in html:
            for job in self.jobs():
                self.do(*job)
            return self.press("#mended" if "phase-mend" in html else "#next")
        if "First make it hold" in html:
            if careless and self.maybe(0.2) and self.mend():
                return None
            held = re.findall(r"<b>(\w+) ×(\d+)</b>", html)
            self.fill(int(box[1]), {colour.lower(): count for colour, count in held})
        assert self.contents() == self.wall()
        if careless and self.maybe(0.15):
            return self.mend()
        if not box:
            return self.press(self.rng.choice(values(html, "move")[:-1]))
        wrong_tap = careless and self.maybe(0.1)
        drawn = self.draw(int(box[1]), mishaps=not wrong_tap)  # else the page never learns of one
        if wrong_tap and drawn != "empty":
            self.press(self.rng.choice([bead for bead in values(html, "bead") if bead != "empty"]))
            return self.press("#undo")
        return self.press(drawn)

    def wall(self):
        return [*map(int, re.findall(r"</span><b>(\d+)</b>", self.html.partition('id="wall"')[2]))]

    def finish(self):
        """Plays on with care until its game is saved, and its boxes seen to."""
        while not re.search('"phase-review"', self.html):
            self.step(careless=False)
        self.step(careless=False)
        while "phase-mend" in self.html:
            self.step(careless=False)


@pytest.mark.parametrize("name", KITS)
def test_at_the_page(page, either_store, name):
    machine = KITS[name]()
    child = AtThePage(start(page, either_store(machine)), machine, name)
    for step in range(1, STEPS + 1):
        child.step()
        if step % 50 == 0:
            child.finish()
            replay = read_log(machine, download(page))
            assert (replay.kit.contents, replay.problems) == (child.contents(), [])
            assert not child.out


def test_tables_that_share_end_with_the_same_boxes(page, serve):
    machine = variant("hexapawn-reward", "learns from: class")
    address, children = serve(machine)[1].base_url, []
    for seed in range(3):
        tab = start(other_tab(page, address), address, name="")
        children.append(AtThePage(tab, machine, seed))
    for _ in range(STEPS // 2):
        for child in children:
            child.step()
    for child in children:
        child.finish()
    for child in children:
        child.press("#names")
        while "phase-mend" in child.html:
            child.step(careless=False)
    assert children[0].contents() == children[1].contents() == children[2].contents()
    assert sum(children[0].contents()) < machine.start.sum() - 3


class AtTheTerminal(Child):
    def type(self, dialogue, typed):
        with redirect_stdout(said := io.StringIO()):
            dialogue._guarded(lambda: dialogue._answer(typed))
            dialogue._prompt()
        self.obey(said.getvalue())
        return said.getvalue()

    def obey(self, text):
        self.hear_of_loose_beads(text)
        for line in text.splitlines():
            held = {colour: count for count, colour in re.findall(r"(\d+) (\w+) \(", line)}
            if line.startswith("Put back the beads drawn"):
                self.put_back()
            elif "back in its box" in line:
                self.leave_out(re.findall(r"\d+[A-Z]", line))
            elif found := re.match(r"Box (\d+) (must hold|ran empty)", line):
                self.fill(int(found[1]), held)
            elif found := re.match(r"  Box (\d+):", line):
                for verb, count, colour in re.findall(r"(add|take away) (\d+) (\w+)", line):
                    self.change((int(found[1]), colour), int(count) * (1 if verb == "add" else -1))


@pytest.mark.parametrize("name", KITS)
def test_at_the_terminal(name):
    machine, log = KITS[name](), Path("log.csv")
    child, dialogue = AtTheTerminal(machine, name), Dialogue(session := Session(machine, log))
    for _ in range(STEPS):
        said, played, number = (
            child.type(dialogue, ""),
            session.round,
            child.rng.choice(child.beads)[0],
        )
        assert child.contents() == played.kit.contents
        if child.maybe(0.25):
            counts = child.count(number) if child.maybe(0.4) else {}
            others = ["undo", "undo", "undo game", f"refill {number}", "human begins"]
            recount = " ".join(["set", *map("=".join, counts.items())])
            child.type(dialogue, recount if counts else child.rng.choice(others))
        elif box := re.search(r"Shake box (\d+)", said):
            child.type(dialogue, child.draw(int(box[1])))
        else:
            child.type(
                dialogue,
                machine.graph.move_of(child.rng.choice(machine.graph.edges(played.position))).name,
            )
    with redirect_stdout(said := io.StringIO()):  # as it does at 'quit'
        session.drop_game()
        dialogue.tell_notices()
    child.obey(said.getvalue())
    assert (child.contents(), child.out) == (read_log(machine, log).kit.contents, [])
