// The bead rules: the twin of machine/rewards.py and machine/kit.py. Nothing here changes what it is given.

/** @import {Below, Change} from "../types.js" */
/** @import {Box, Machine} from "./machine.js" */
import { lastOf, sum, tally } from "./lists.js";

const [EVERY_MOVE, LAST_MOVE, LAST_CHOICE, BLOCK] = [1, 2, 3, 4];
export const LATER = 0;
export const BY_BEAD = 1;
export const BY_REPLY = 2;

/**
 * The beads in a box by slot, while the beads `out` lie on the table.
 * @type {(contents: number[], box: Box, out?: number[]) => number[]}
 */
export const inside = (contents, box, out = []) => box.slots.map((slot) => contents[slot] - tally(out, slot));

/** @type {(counts: number[], box: Box, below: Below) => number} */
export function draw(counts, box, below) {
  let bead = below(sum(counts));
  return box.slots[counts.findIndex((count) => (bead -= count) < 0)];
}

/** What opening a box adds to it. @type {(machine: Machine, contents: number[], box: Box, out: number[]) => Change[]} */
export function refill({ slots }, contents, box, out) {
  if (!box.isRefilled || sum(inside(contents, box, out))) return [];
  return box.slots.flatMap((slot) => (slots[slot].whenEmpty ? [[slot, slots[slot].whenEmpty]] : []));
}

/**
 * After a defeat, the bead that shows a slip, if any.
 * @type {(machine: Machine, contents: number[], drawn: number[]) => number | null}
 */
export function slipShown({ learning, slots }, contents, drawn) {
  const slot = lastOf(drawn.filter((each) => learning.showsSlips && slots[each].box.hasHeart));
  return slot !== undefined && contents[slot] === sum(inside(contents, slots[slot].box)) ? slot : null;
}

/** What gives a box its starting beads again. @type {(machine: Machine, contents: number[], box: Box) => Change[]} */
export const repair = ({ start }, contents, box) =>
  box.slots.flatMap((slot) => (start[slot] === contents[slot] ? [] : [[slot, start[slot] - contents[slot]]]));

/**
 * The beads to add or remove after a game. No game opens a box twice, so each box is seen to alone.
 * @type {(machine: Machine, contents: number[], drawn: number[], result: number, finish: number) => Change[]}
 */
export function learn({ learning, slots }, contents, drawn, result, finish) {
  const reward = learning.rewards[result];
  if (!reward) return [];
  const [target, beads, keeps] = reward;
  const held = (/** @type {number} */ slot) => inside(contents, slots[slot].box);
  /** @type {(slot: number) => Change} */
  const emptied = (slot) => [slot, -contents[slot]];

  let chosen = target === EVERY_MOVE ? drawn : drawn.slice(-1);
  if (target === LAST_MOVE && keeps && finish !== BY_BEAD) chosen = [];
  if (target === LAST_CHOICE) {
    const turn = drawn.map((slot) => held(slot).filter(Boolean).length > 1).lastIndexOf(true);
    chosen = turn < 0 ? [] : drawn.slice(turn);
  }

  const changes = chosen.flatMap((slot) => {
    const [{ box }, total] = [slots[slot], sum(held(slot))];
    if (keeps) return box.slots.filter((other) => other !== slot).map(emptied);
    const blunders = target === BLOCK && finish === BY_REPLY ? box.slots.filter((each) => slots[each].blunders) : [];
    if (learning.renews && contents[slot] + beads <= 0) return /** @type {Change[]} */ ([[slot, slots[slot].start - contents[slot]]]);
    const room = Math.min((learning.mostBeads || Infinity) - total, (learning.mostOfColour || Infinity) - contents[slot]);
    const spare = Math.min(contents[slot] - Number(learning.keepsColours), total - box.keepsLastBead);
    /** @type {Change} */
    const own = [slot, Math.max(-Math.max(0, spare), Math.min(beads, Math.max(0, room)))];
    return [...blunders.map(emptied), ...(blunders.includes(slot) ? [] : [own])];
  });
  return changes.filter(([, count]) => count);
}
