"""What the replayed beads say exactly: the worst case over time, and since when it has been 0."""

from simulator.forecast.flatten import assess
from simulator.history.record import Record, apply, last_beatable

MOST_POINTS = 2000


def worst_cases(record: Record, most: int = MOST_POINTS) -> dict[int, float]:
    """game -> the worst case after it, where the beads are known; 0 is the start.

    A record of more than `most` games is followed at even steps.
    """
    machine, total = record.machine, len(record.games)
    step, found, latest = max(1, -(-total // most)), {}, None
    for number, (game, contents) in enumerate(record.walk(), 1):
        if number == 1:
            found[0] = assess(machine, contents)[0]
        if game.changes or game.recounts:
            latest = None
        if game.known and (number % step == 0 or number == total):
            if latest is None:
                after = contents[:]
                apply(game.changes, after)
                latest = assess(machine, after)[0]
            found[number] = latest
    return found


def unbeatable_since(record: Record) -> int | None:
    """The game after which the kit has been unbeatable without a break; 0 for the start."""
    contents = record.contents()

    def unbeatable() -> bool:
        return assess(record.machine, contents)[1]

    if not (record.known and unbeatable()):
        return None
    return last_beatable(contents, record.games, record.recounts, unbeatable)
