// The bead rules: the twin of machine/rewards.py and machine/kit.py. Nothing here changes what it is given.

/** @import {Below, Change, Machine} from "./types.js" */

const [EVERY_MOVE, LAST_MOVE, LAST_CHOICE, BLOCK] = [1, 2, 3, 4];
export const LATER = 0;
export const BY_BEAD = 1;
export const BY_REPLY = 2;

/** @type {(first: number, end: number) => number[]} */
export const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** @type {(numbers: number[], wanted: number) => number} */
export const tally = (numbers, wanted) => numbers.filter((each) => each === wanted).length;
/** @type {(machine: Machine, box: number) => number[]} */
export const slotsOf = (machine, box) => range(machine.firstSlot[box], machine.firstSlot[box + 1]);

/**
 * The beads in a box by slot, while the beads `out` lie on the table.
 * @type {(machine: Machine, contents: number[], box: number, out?: number[]) => number[]}
 */
export const inside = (machine, contents, box, out = []) =>
  slotsOf(machine, box).map((slot) => contents[slot] - tally(out, slot));

/** @type {(machine: Machine, contents: number[], box: number, out: number[], below: Below) => number} */
export function draw(machine, contents, box, out, below) {
  const counts = inside(machine, contents, box, out);
  let bead = below(sum(counts));
  return machine.firstSlot[box] + counts.findIndex((count) => (bead -= count) < 0);
}

/** What opening a box adds to it. @type {(machine: Machine, contents: number[], box: number, out: number[]) => Change[]} */
export function refill(machine, contents, box, out) {
  if (!machine.isRefilled[box] || sum(inside(machine, contents, box, out))) return [];
  return slotsOf(machine, box).flatMap((slot) => (machine.start[slot] ? [[slot, machine.start[slot]]] : []));
}

/** After a defeat, the bead that shows a slip, if any. @type {(machine: Machine, contents: number[], drawn: number[]) => number | null} */
export function slipShown(machine, contents, drawn) {
  const slot = drawn.filter((each) => machine.showsSlips && machine.hasHeart[machine.slotBox[each]]).pop();
  return slot !== undefined && contents[slot] === sum(inside(machine, contents, machine.slotBox[slot])) ? slot : null;
}

/** What gives a box its starting beads again. @type {(machine: Machine, contents: number[], box: number) => Change[]} */
export const repair = (machine, contents, box) =>
  slotsOf(machine, box).flatMap((slot) => (machine.start[slot] === contents[slot] ? [] : [[slot, machine.start[slot] - contents[slot]]]));

/**
 * The beads to add or remove after a game. No game opens a box twice, so each box is seen to alone.
 * @type {(machine: Machine, contents: number[], drawn: number[], result: number, finish: number) => Change[]}
 */
export function learn(machine, contents, drawn, result, finish) {
  const reward = machine.rewards[result];
  if (!reward) return [];
  const [target, beads, keeps] = reward;
  const held = (/** @type {number} */ slot) => inside(machine, contents, machine.slotBox[slot]);
  /** @type {(slot: number) => Change} */
  const emptied = (slot) => [slot, -contents[slot]];

  let chosen = target === EVERY_MOVE ? drawn : drawn.slice(-1);
  if (target === LAST_MOVE && keeps && finish !== BY_BEAD) chosen = [];
  if (target === LAST_CHOICE) {
    const turn = drawn.map((slot) => held(slot).filter(Boolean).length > 1).lastIndexOf(true);
    chosen = turn < 0 ? [] : drawn.slice(turn);
  }

  const changes = chosen.flatMap((slot) => {
    const box = machine.slotBox[slot];
    const [slots, total] = [slotsOf(machine, box), sum(held(slot))];
    if (keeps) return slots.filter((other) => other !== slot).map(emptied);
    const blunders = target === BLOCK && finish === BY_REPLY ? slots.filter((each) => machine.blunders[each]) : [];
    const room = Math.min((machine.mostBeads || Infinity) - total, (machine.mostOfColour || Infinity) - contents[slot]);
    const spare = Math.min(contents[slot] - Number(machine.keepsColours), total - machine.keepsLastBead[box]);
    /** @type {Change} */
    const own = [slot, Math.max(-Math.max(0, spare), Math.min(beads, Math.max(0, room)))];
    return [...blunders.map(emptied), ...(blunders.includes(slot) ? [] : [own])];
  });
  return changes.filter(([, count]) => count);
}
