"""Any game as a Gymnasium environment, in which one plays the machine's side."""

from typing import Any, ClassVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from simulator.arrays import Bools
from simulator.errors import MatchboxError
from simulator.game.graph import START, Edge, Position
from simulator.game.referee import DRAWN, PLAYING
from simulator.machine.machine import Machine
from simulator.players.games import NO_MOVE, policy_picker
from simulator.players.player import Player

Observation = NDArray[np.float32]
_MOST_STARTS = 1000  # games that may end before the machine's first turn


class Environment(gymnasium.Env[Observation, np.int64]):
    """An observation has a 0 or a 1 for each square and each thing that a square can hold."""

    metadata: ClassVar[dict[str, Any]] = {"render_modes": ["ansi"], "render_fps": 1}  # type: ignore[misc]

    def __init__(self, machine: Machine, opponent: Player) -> None:
        self.graph, self.side, self.render_mode = machine.graph, machine.side, "ansi"
        graph = self.graph
        self._replies = opponent.policy(graph, 1 - self.side)
        names = [move.name for move in graph.referee.moves]
        own = np.unique(graph.move[graph.side[graph.source] == self.side]).tolist()
        self.moves = list(dict.fromkeys(names[move] for move in own))  # by action
        action = {name: number for number, name in enumerate(self.moves)}
        self._actions = np.array([action.get(name, -1) for name in names])[graph.move]  # by edge
        self._contents = np.unique(graph.cells)
        self.action_space = gymnasium.spaces.Discrete(len(self.moves))
        size = graph.cells.shape[1] * len(self._contents)
        self.observation_space = gymnasium.spaces.Box(0, 1, (size,), np.float32)
        self._met: list[Position] = [START]
        self._winner: int = DRAWN  # so that there is no game until it is reset

    def _play(self, edge: Edge) -> None:
        graph = self.graph
        if edge == NO_MOVE:
            self._winner = 1 - int(graph.side[self._met[-1]])
            return
        position = int(graph.child[edge])
        self._winner = DRAWN if position in self._met else int(graph.winner[position])
        self._met.append(position)

    def _let_opponent_move(self) -> None:
        pick = policy_picker(self.graph, self._replies, self.np_random)
        while self._winner == PLAYING and self.graph.side[self._met[-1]] != self.side:
            self._play(int(pick(np.array(self._met[-1:]))[0]))

    def _legal(self) -> dict[int, Edge]:
        edges = self.graph.edges(self._met[-1]) if self._winner == PLAYING else ()
        return {int(self._actions[edge]): edge for edge in edges}

    def action_masks(self) -> Bools:
        mask = np.zeros(len(self.moves), bool)
        mask[[*self._legal()]] = True
        return mask

    def _seen(self) -> tuple[Observation, dict[str, Any]]:
        holds = self.graph.cells[self._met[-1]][:, None] == self._contents
        # Discrete.sample takes a mask only as bytes.
        return holds.ravel().astype(np.float32), {
            "action_mask": self.action_masks().astype(np.int8)
        }

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        for _ in range(_MOST_STARTS):
            self._met, self._winner = [START], PLAYING
            self._let_opponent_move()
            if self._winner == PLAYING:
                return self._seen()
        cause = "Against this opponent the game ends before the machine's first turn."
        raise MatchboxError(cause, "Choose another opponent, or let the machine play first.")

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._winner != PLAYING:
            raise gymnasium.error.ResetNeeded("There is no game: call reset() first.")
        self._play(self._legal().get(int(action), NO_MOVE))
        self._let_opponent_move()
        reward = {self.side: 1.0, 1 - self.side: -1.0}.get(self._winner, 0.0)
        observation, info = self._seen()
        return observation, reward, self._winner != PLAYING, False, info

    def render(self) -> Any:
        return self.graph.board_text(self._met[-1]).replace("/", "\n")
