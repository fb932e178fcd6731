// Games against a program: the twin of forecast/simulated_kit.py and machine/opponents.py.

/** @import {Below, Hint} from "../types.js" */
/** @import {Edge, Machine} from "./machine.js" */
import { lossChances, weakSpots } from "./exact.js";
import { BOX, LOSS, LUCK, OPPONENT, Round } from "./round.js";
import { draw } from "./rules.js";

const COACH = 3;
const SURE = 2 ** 24;
const [EQUAL_CHANCES, UNSETTLED] = [1e-12, 1e-4];

/** The human's moves that hurt most, and how much. @type {(round: Round, spots: Float64Array) => [Edge[], number]} */
function coachChoices(round, spots) {
  const [{ positions, repeats }, { edges }] = [round.machine, round.position];
  const ahead = edges.map((edge) => {
    const child = positions[edge.child];
    const fixed = child.action > BOX && child.action !== LUCK && child.edges[0];
    return round.repeatsAt(fixed ? positions[fixed.child] : child) ? 0 : spots[child.id];
  });
  const most = Math.max(...ahead);
  const asGood = most * (repeats ? 1 - UNSETTLED : 1) - EQUAL_CHANCES;
  return [edges.filter((_, index) => ahead[index] >= asGood), most];
}

/** @type {(round: Round) => Hint} */
export function hintFor(round) {
  const { machine, contents, position } = round;
  const [edges, most] = coachChoices(round, weakSpots(machine, contents));
  if (!most) return { moves: [], chance: 0 };
  return { moves: edges.map((edge) => machine.moves[edge.move]), chance: lossChances(machine, contents)[position.id] };
}

/**
 * Plays and finishes the games on `contents`.
 * @param {Machine} machine @param {number[]} contents @param {string} opponent @param {number} games
 * @param {{due: number, lostLast: boolean}} record @param {Below} below
 */
export function train(machine, contents, opponent, games, { due, lostLast }, below) {
  const { only, thresholds, coaches } = machine.opponents[opponent];
  const form = (/** @type {Edge} */ edge) => machine.positions[edge.child].alike;
  /** @type {Float64Array} */
  let spots = new Float64Array();
  let changed = true;
  return Array.from({ length: games }, (_, number) => {
    const round = new Round(machine, contents, due + number);
    if (coaches && changed) spots = weakSpots(machine, contents);
    while (round.result === null) {
      if (round.action === OPPONENT) {
        const luck = only === null ? below(SURE) : 0;
        const style = only ?? thresholds.filter((threshold) => luck >= threshold).length;
        const suits = (/** @type {Edge} */ edge) => (edge.styles >> style) & 1;
        const edges = style === COACH ? coachChoices(round, spots)[0] : round.position.edges.filter(suits);
        round.play(edges.sort((one, other) => form(one) - form(other))[below(edges.length)]);
      } else if (round.action === LUCK) round.play(round.luckyEdge(below));
      else if (!round.box) round.playFixedMove();
      else if (round.openBox()) round.playBead(draw(round.inside, round.box, below));
      else round.findEmpty();
    }
    changed = round.finish(lostLast).length > 0;
    lostLast = round.result === LOSS;
    return round;
  });
}
