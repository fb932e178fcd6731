// Games against a program: the twin of forecast/simulated_kit.py and machine/opponents.py.

/** @import {Below, Machine} from "./types.js" */
import { weakSpots } from "./exact.js";
import { BOX, LOSS, OPPONENT, Round, edgesOf } from "./round.js";
import { draw } from "./rules.js";

const COACH = 3;
const SURE = 2 ** 24;
const [EQUAL_CHANCES, UNSETTLED] = [1e-12, 1e-4];

/** The human's moves that hurt most, and how much. @type {(game: Round, spots: Float64Array) => [number[], number]} */
export function coachChoices(game, spots) {
  const { machine } = game;
  const edges = edgesOf(machine, game.position);
  const ahead = edges.map((edge) => {
    const child = machine.child[edge];
    return game.repeatsAt(machine.fixed[child] < 0 ? child : machine.child[machine.fixed[child]]) ? 0 : spots[child];
  });
  const most = Math.max(...ahead);
  const asGood = most * (machine.repeats ? 1 - UNSETTLED : 1) - EQUAL_CHANCES;
  return [edges.filter((_, index) => ahead[index] >= asGood), most];
}

/**
 * Plays and finishes the games on `contents`.
 * @type {(machine: Machine, contents: number[], opponent: string, games: number, starter: number, below: Below, lostLast?: boolean) => Round[]}
 */
export function train(machine, contents, opponent, games, starter, below, lostLast = false) {
  const { only, thresholds, coaches } = machine.opponents[opponent];
  const form = (/** @type {number} */ edge) => machine.alike[machine.child[edge]];
  /** @type {Float64Array} */
  let spots = new Float64Array();
  let changed = true;
  return Array.from({ length: games }, (_, number) => {
    const game = new Round(machine, contents, starter + number);
    if (coaches && changed) spots = weakSpots(machine, contents);
    while (game.result === null) {
      if (game.action === OPPONENT) {
        const luck = only === null ? below(SURE) : 0;
        const style = only ?? thresholds.filter((threshold) => luck >= threshold).length;
        const suits = (/** @type {number} */ edge) => (machine.styles[edge] >> style) & 1;
        const edges = style === COACH ? coachChoices(game, spots)[0] : edgesOf(machine, game.position).filter(suits);
        game.play(edges.sort((one, other) => form(one) - form(other))[below(edges.length)]);
      } else if (game.action === BOX && game.openBox()) {
        const slot = draw(machine, contents, game.box, game.drawn, below);
        game.play(game.edgeFor(slot), slot);
      } else game.playWithoutBead();
    }
    changed = game.finish(lostLast).length > 0;
    lostLast = game.result === LOSS;
    return game;
  });
}
