// A class's calls, and the check list that settles them: the twin of machine/sharing.py.

/** @import {ClassMemo, ClassState} from "../types.js" */
/** @import {Machine} from "./machine.js" */

/** @typedef {{slot: number, stands: boolean, why: string, fewer?: boolean}} Verdict `why` ends the key of its message. `fewer` losing moves are left after it.  */

/** @type {() => ClassMemo} */
export const newClassMemo = () => ({ name: "", groups: null, round: 1, calls: [], won: {} });

/** @type {(machine: Machine, contents: number[], slot: number) => Verdict} */
export function verdictOn({ slots }, contents, slot) {
  const { box, good, listed } = slots[slot];
  const left = box.slots.filter((each) => slots[each].guarded && contents[each]);
  if (!contents[slot]) return { slot, stands: true, why: "again" };
  if (!listed) return { slot, stands: false, why: good ? "good" : "unlisted" };
  if (left.length === 1 && left[0] === slot) return { slot, stands: false, why: good ? "last-good" : "last" };
  return { slot, stands: true, why: good ? "spare" : "loses" };
}

/** The class's beads after these calls, and those of them that took a bead. @param {Machine} machine @param {ClassState["calls"]} calls */
export function hearCalls(machine, calls) {
  const contents = [...machine.start];
  const heard = calls.filter(({ bead }) => {
    const slot = machine.slotNamed.get(bead);
    if (slot === undefined || !contents[slot] || !verdictOn(machine, contents, slot).stands) return false;
    contents[slot] = 0;
    return true;
  });
  return { contents, heard };
}

/** The round in progress counts once anything has been tapped in it. @type {(state: Pick<ClassState, "calls" | "round" | "memo">) => number} */
export const roundsPlayed = ({ calls, round, memo }) =>
  Math.max(round - 1, ...calls.map((call) => call.round), ...Object.keys(memo.won).map(Number));
