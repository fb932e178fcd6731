// Exact answers about a kit, by passes over the graph: the twin of game/exact.py. They need every position.

/** @import {Edge, Machine, Position} from "./machine.js" */
import { BOX, LOSS, LUCK, OPPONENT, OVER } from "./round.js";

const HASTE = 0.99;
const [MOST_SWEEPS, SETTLED] = [5000, 1e-7];

/** By slot, the chance that it is drawn when its box is opened. @type {(machine: Machine, contents: number[]) => Float64Array} */
function slotChances({ boxes, slots: all }, contents) {
  const [chances, whenEmpty] = [new Float64Array(contents.length), all.map((slot) => slot.whenEmpty)];
  for (const { slots } of boxes) {
    const beads = slots.some((slot) => contents[slot]) ? contents : whenEmpty;
    const total = slots.reduce((sum, slot) => sum + beads[slot], 0);
    for (const slot of total ? slots : []) chances[slot] = beads[slot] / total;
  }
  return chances;
}

/** That the machine plays this move. @type {(position: Position, edge: Edge, chances: Float64Array) => number} */
function chanceOf(position, edge, chances) {
  if (position.action !== BOX) return position.action === LUCK ? 1 / position.edges.length : 1;
  return edge.marked ? chances[edge.slot] : 0;
}

/** @type {(position: Position, chances: Float64Array, loss: Float64Array) => number} */
function lossFrom(position, chances, loss) {
  let [value, resigns] = [0, position.action !== OPPONENT];
  for (const edge of position.edges) {
    if (position.action === OPPONENT) value = Math.max(value, loss[edge.child]);
    else {
      const chance = chanceOf(position, edge, chances);
      value += chance * loss[edge.child];
      resigns &&= !chance;
    }
  }
  return resigns ? 1 : value;
}

/**
 * By position, the chance of losing from there to someone who knows every box. It is 0 only if it truly is.
 * @type {(machine: Machine, contents: number[], haste?: number) => Float64Array}
 */
export function lossChances(machine, contents, haste = 1) {
  const [chances, loss] = [slotChances(machine, contents), new Float64Array(machine.positions.length)];
  for (let sweeps = machine.repeats ? MOST_SWEEPS : 1, settled = false; sweeps && !settled; sweeps--) {
    settled = true;
    for (const position of machine.backwards) {
      const { action, id, result } = position;
      const value = action === OVER ? Number(result === LOSS) : lossFrom(position, chances, loss) * haste;
      settled &&= value - loss[id] < SETTLED && !(value && !loss[id]);
      loss[id] = value;
    }
  }
  return loss;
}

/** What a coach goes by. @type {(machine: Machine, contents: number[]) => Float64Array} */
export const weakSpots = (machine, contents) => lossChances(machine, contents, machine.repeats ? HASTE : 1);

/** @type {(machine: Machine, contents: number[]) => number} */
export function worstCase(machine, contents) {
  const loss = lossChances(machine, contents);
  return Math.max(...machine.judged.map((id) => loss[id]));
}

/**
 * The beads that throw away a game that could still be saved: the twin of `losing_slots` in machine/cases.py.
 * @type {(machine: Machine, contents: number[]) => number[]}
 */
export function losingSlots(machine, contents) {
  const { boxes, positions, slots } = machine;
  const [chances, comesUp] = [slotChances(machine, contents), new Set(machine.judged.map((id) => positions[id]))];
  for (const position of comesUp) {
    for (const edge of position.edges) {
      const child = positions[edge.child];
      if (position.action === OPPONENT || (chanceOf(position, edge, chances) && !child.doomed)) comesUp.add(child);
    }
  }
  const met = new Set([...comesUp].filter((each) => each.action === BOX && !each.doomed).map((each) => boxes[each.box]));
  return [...met].flatMap((box) => box.slots.filter((slot) => chances[slot] && positions[slots[slot].child].doomed));
}
