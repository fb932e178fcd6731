// Messages and names for the views.

/** @import {Position} from "../play/machine.js" */
import { AtMost } from "../catalogue.js";
import { catalogue, data, looks, machine, words } from "../kit.js";

/** A message as HTML. @type {(key: string, facts?: object) => import("./html.js").Html} */
export const t = (key, facts) => catalogue.html(key, facts);

/** What a table's boxes are, as the detail of a message's key. @param {{virtual: boolean}} table */
export const formOf = ({ virtual }) => (virtual ? "virtual" : data.onSheet && "sheet");

/** The message that suits this table's boxes. @type {(table: {virtual: boolean}, key: string, facts?: object) => import("./html.js").Html} */
export const tFor = (table, key, facts) => t(catalogue.variant(key, formOf(table)), facts);

export const colourOf = (/** @type {number} */ slot) => looks.colours[machine.slots[slot].colour];
export const capitalised = (/** @type {string} */ text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** The facts by which a message names a bead. @param {number} slot */
export const beadFacts = (slot) => ({ box: machine.slots[slot].box.number, colour: colourOf(slot).words });

/** Where a game repeats, a chance of losing is an upper bound. @param {number} chance */
export const asWorstCase = (chance) => (machine.repeats && chance ? new AtMost(chance) : chance);

/** For a screen reader. @param {Position} position */
export function boardWords({ cells }) {
  if (looks.heaps) return words("board.heaps", { heaps: cells.map((count, at) => words("board.heap", { heap: looks.names[at], count })) });
  const sides = Object.entries(looks.pieceWords).flatMap(([cell, [key, side]]) => {
    const squares = looks.names.filter((_, square) => cells[square] === Number(cell));
    return squares.length ? words(key, { side, squares }) : [];
  });
  return [looks.size, ...(sides.length ? sides : [words("board.empty")])].join(" ");
}
