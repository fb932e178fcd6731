// Which real boxes must be put right after a game's taps have changed: the twin of history/mending.py.

/** @import {Change, Memo} from "../types.js" */
/** @import {Game} from "./game.js" */
import { changesBetween } from "./lists.js";

/** @type {(mending: Memo["mending"], changes: Change[]) => Memo["mending"]} */
export function withChanges(mending, changes) {
  const more = { ...mending };
  for (const [slot, beads] of changes) more[slot] = (more[slot] ?? 0) + beads;
  return more;
}

/** For boxes that may hold anything. @type {(mending: Memo["mending"], slots: number[]) => Memo["mending"]} */
export const withDoubts = (mending, slots) => withChanges(mending, slots.map((slot) => [slot, 0]));

/**
 * The real boxes are as the game `before` left them, but for the slots `counted`, and must be as in the game `after`.
 * Beads are `loose` if they need only go back in their boxes.
 * @param {Memo["mending"]} mending @param {Game} before @param {Game} after @param {Record<number, number>} counted
 */
export function mendingBetween(mending, before, after, counted = {}) {
  const real = before.round.contents.map((beads, slot) => counted[slot] ?? beads);
  const doubted = [...before.corrected].filter((box) => !after.corrected.has(box)).map((box) => box.slots[0]);
  const open = Object.entries(withDoubts(mending, doubted)).filter(([slot]) => !(slot in counted));
  const now = withChanges(Object.fromEntries(open), changesBetween(real, after.round.contents));
  const loose = before.round.drawn.filter((slot) => !after.round.drawn.includes(slot));
  return Object.keys(now).length ? { mending: withDoubts(now, loose), loose: [] } : { mending: now, loose };
}
