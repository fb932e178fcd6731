"""What the operator does about an empty box. The twin of each rule is in compiled.py."""

from typing import NamedTuple


class EmptyBox(NamedTuple):
    name: str  # as a definition and the messages call it
    resigns: bool = False
    refills: bool = False
    plays_on: bool = False  # by luck. The bead before leaves, whatever the result
    keeps: str = ""  # what never loses its last bead: the "first" boxes, a "box" or a "colour"
    renews: bool = False  # such a colour gets its starting beads instead

    @property
    def passes_blame(self) -> bool:
        """Back to the bead before."""
        return self.resigns or self.plays_on

    def keeps_last_bead(self, is_first_box: bool) -> bool:
        return bool(is_first_box if self.keeps == "first" else self.keeps) and not self.renews


EMPTY_BOX_RULES = (
    EmptyBox("resign", resigns=True),
    EmptyBox("any move", plays_on=True),
    EmptyBox("refill", refills=True),
    EmptyBox("refill each colour", keeps="colour", renews=True),
    EmptyBox("never", keeps="box"),
    EmptyBox("never the first", resigns=True, keeps="first"),
    EmptyBox("never any colour", keeps="colour"),
)
