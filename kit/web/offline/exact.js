// Exact answers about a kit, by passes over the graph: the twin of game/exact.py.

/** @import {Machine} from "./types.js" */
import { BOX, LOSS, OPPONENT, OVER } from "./round.js";

const HASTE = 0.99;
const [MOST_SWEEPS, SETTLED] = [2000, 1e-7];

/** By slot, the chance that it is drawn when its box is opened. @type {(machine: Machine, contents: number[]) => Float64Array} */
function slotChances({ firstSlot, isRefilled, start }, contents) {
  const chances = new Float64Array(contents.length);
  for (let box = 0; box + 1 < firstSlot.length; box++) {
    for (const beads of isRefilled[box] ? [contents, start] : [contents]) {
      let total = 0;
      for (let slot = firstSlot[box]; slot < firstSlot[box + 1]; slot++) total += beads[slot];
      for (let slot = firstSlot[box]; total && slot < firstSlot[box + 1]; slot++) chances[slot] = beads[slot] / total;
      if (total) break;
    }
  }
  return chances;
}

/**
 * By position, the chance of losing from there to someone who knows every box. It is 0 only if it truly is.
 * @type {(machine: Machine, contents: number[], haste?: number) => Float64Array}
 */
export function lossChances(machine, contents, haste = 1) {
  const { action, child, firstEdge, fixed, marked, result, slot } = machine;
  const [chances, loss] = [slotChances(machine, contents), new Float64Array(action.length)];
  for (let sweeps = machine.repeats ? MOST_SWEEPS : 1, settled = false; sweeps && !settled; sweeps--) {
    settled = true;
    for (let position = action.length - 1; position >= 0; position--) {
      let [value, plays] = [0, action[position] === OPPONENT];
      for (let edge = firstEdge[position]; edge < firstEdge[position + 1]; edge++) {
        const ahead = loss[child[edge]];
        if (action[position] === OPPONENT) value = Math.max(value, ahead);
        else {
          const chance = action[position] === BOX ? marked[edge] && chances[slot[edge]] : Number(edge === fixed[position]);
          value += chance * ahead;
          plays ||= chance > 0;
        }
      }
      value = action[position] === OVER ? Number(result[position] === LOSS) : (plays ? value : 1) * haste;
      settled &&= value - loss[position] < SETTLED && !(value && !loss[position]);
      loss[position] = value;
    }
  }
  return loss;
}

/** What a coach goes by. @type {(machine: Machine, contents: number[]) => Float64Array} */
export const weakSpots = (machine, contents) => lossChances(machine, contents, machine.repeats ? HASTE : 1);

/** @type {(machine: Machine, contents: number[]) => number} */
export function worstCase(machine, contents) {
  const loss = lossChances(machine, contents);
  return Math.max(...machine.judged.map((position) => loss[position]));
}
