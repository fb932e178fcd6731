"""The log of a kit's games: reading it, replaying it and adding to it."""

from kit.logs.files import kit_from_log, log_bytes, read_log
from kit.logs.replay import Replay
from kit.logs.session import Saved, Session

__all__ = ["Replay", "Saved", "Session", "kit_from_log", "log_bytes", "read_log"]
