"""The sentences of the printed kit, which live in templates/wording/."""

from typing import Any

from simulator.templates import read_template


class Wording:
    """Fills in one file's sentences. `facts` are there for every sentence."""

    def __init__(self, name: str, facts: dict[str, Any]) -> None:
        self.sentences: dict[str, Any] = read_template(f"wording/{name}.yaml")
        self.facts = facts

    def __call__(self, key: str, **facts: Any) -> str:
        sentence: str = self.sentences[key]
        return sentence.format(**{**self.facts, **facts})

    def lines(self, key: str, **facts: Any) -> list[str]:
        return [line.format(**{**self.facts, **facts}) for line in self.sentences[key]]


def wording(name: str, /, **facts: Any) -> Wording:
    return Wording(name, facts)
