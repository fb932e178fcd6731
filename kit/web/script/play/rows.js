// The rows that record a game or a recount: the twin of logs/rows.py.

/** @import {Row} from "../types.js" */
/** @import {Box, Machine} from "./machine.js" */
/** @import {Round} from "./round.js" */

export const WINNERS = ["machine", "draw", "human"];
export const STARTERS = ["machine", "human"];

/** @type {(round: Round) => Row} */
export const gameRow = (round) => ({
  winner: WINNERS[round.result ?? 0],
  moves: round.moveNames.join(" "),
  beads: round.drawn.map((slot) => round.machine.slots[slot].name + (round.isStarred(slot) ? "*" : "")).join(" "),
  ...(round.machine.starts.length > 1 && { began: STARTERS[round.starter] }),
});

/** Records all that these boxes hold. @type {(machine: Machine, contents: Record<number, number>, boxes: Box[]) => Row} */
export function setRow(machine, contents, boxes) {
  const slots = boxes.flatMap((box) => box.slots);
  return { event: "set", beads: slots.map((slot) => `${machine.slots[slot].name}=${contents[slot]}`).join(" ") };
}
