"""What the operator does about an empty box. The twin of each rule is in compiled.py."""

from typing import NamedTuple


class EmptyBox(NamedTuple):
    name: str  # as a definition and the messages call it
    resigns: bool = False  # and so passes the blame back to the bead before
    refills: bool = False
    keeps: str = ""  # what never loses its last bead: the "first" boxes, a "box" or a "colour"

    def keeps_last_bead(self, is_first_box: bool) -> bool:
        return bool(is_first_box if self.keeps == "first" else self.keeps)


EMPTY_BOX_RULES = (
    EmptyBox("resign", resigns=True),
    EmptyBox("refill", refills=True),
    EmptyBox("never", keeps="box"),
    EmptyBox("never the first", resigns=True, keeps="first"),
    EmptyBox("never any colour", keeps="colour"),
)
