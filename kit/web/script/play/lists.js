// Small helpers for lists of numbers.

/** @import {Change} from "../types.js" */

/** @type {(first: number, end: number) => number[]} */
export const range = (first, end) => Array.from({ length: end - first }, (_, index) => first + index);
/** @type {(numbers: number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** @type {(numbers: number[], wanted: number) => number} */
export const tally = (numbers, wanted) => numbers.filter((each) => each === wanted).length;
/** Each of them once. @type {(numbers: Iterable<number>) => number[]} */
export const inOrder = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);
/** @type {<T>(list: T[]) => T | undefined} */
export const lastOf = (list) => list[list.length - 1];

/** @type {(contents: number[], changes: Change[], sign?: number) => void} */
export function apply(contents, changes, sign = 1) {
  for (const [slot, beads] of changes) contents[slot] += sign * beads;
}

/** @type {(before: number[], after: number[]) => Change[]} */
export const changesBetween = (before, after) =>
  after.flatMap((beads, slot) => (beads === before[slot] ? [] : [[slot, beads - before[slot]]]));

/** @type {(changes: Change[]) => Map<number, number>} */
export function netChanges(changes) {
  const totals = new Map();
  for (const [slot, beads] of changes) totals.set(slot, (totals.get(slot) ?? 0) + beads);
  return totals;
}
