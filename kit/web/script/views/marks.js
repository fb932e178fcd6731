// Marks each bead's move on a board, in the style of the printed labels.

/** @import {MoveLook, Point} from "../kit.js" */
/** @import {Position} from "../play/machine.js" */
import { looks } from "../kit.js";
import { Html } from "./html.js";
import { Stretch, UNIT, distance, middleOf } from "./shapes.js";
import { colourOf } from "./text.js";

/** @typedef {{slot: number, move: number, child: number}} Choice A bead, and what it means on one board. */
/** @typedef {{slot: number, at: Point, radius: number, line?: Html}} Mark */

/** The pieces' scale and the beads' radius in squares. Both give way if the arrows need room. */
const SIZES = [[0.87, 0.185], [0.87, 0.15], [0.6, 0.13]];
const PIECE = 0.306; // its radius in squares, where there are arrows
const SHARES = [0.5, 0.35, 0.65, 0.2, 0.8, 0, 1]; // of an arrow's shaft, at which to try its bead

const travels = (/** @type {MoveLook} */ { shape }) => shape === "arrow" || shape === "capture";

/** It may run on into a square that is empty, and that no other arrow reaches. @type {(move: MoveLook, moves: MoveLook[], clear: number) => Stretch} */
function arrowOf({ from, to, shape }, moves, clear) {
  const whole = new Stretch(from, to);
  const alone = shape === "arrow" && moves.filter((each) => travels(each) && !distance(each.to, to)).length === 1;
  return new Stretch(whole.at(clear), whole.at(whole.length - clear * (alone ? -0.5 : 1)));
}

/**
 * Null if a bead would cover something.
 * @param {Position} position @param {Choice[]} choices @param {number} scale @param {number} radius
 */
function marksOfSize(position, choices, scale, radius) {
  const moves = choices.map(({ move }) => looks.moves[move]);
  const clear = UNIT * PIECE * scale;
  const arrows = moves.map((move) => (travels(move) ? arrowOf(move, moves, clear) : null));
  const pieces = looks.squares.filter((_, square) => position.cells[square]).map(middleOf);
  const isAlone = moves.every(({ shape }) => shape === "dot" || shape === "bite");
  /** @type {Mark[]} */
  const marks = [];
  const isFree = (/** @type {Point} */ at) => marks.every((mark) => distance(mark.at, at) >= 2.1 * radius);
  for (const [index, { slot }] of choices.entries()) {
    const [{ from, to, shape }, arrow, { fill }] = [moves[index], arrows[index], colourOf(slot)];
    if (arrow) {
      const neck = arrow.length - 1.05 * radius;
      const room = neck - 1.9 * radius;
      const isClear = (/** @type {Point} */ at) =>
        pieces.every((piece) => distance(piece, at) >= clear + 0.9 * radius) &&
        arrows.every((other) => !other || other === arrow || other.distanceTo(at) >= 1.25 * radius);
      const at = SHARES.map((share) => arrow.at(radius + share * room)).find((each) => isFree(each) && isClear(each));
      if (!at || room < 0) return null;
      const line = arrow.outline([[0, radius * 0.2], [neck, radius * 0.2], [neck, radius * 0.62], [arrow.length, 0]], fill, radius);
      marks.push({ slot, at, radius, line });
    } else if (shape === "bar") {
      const [bar, half] = [new Stretch(from, to), radius / 2];
      const [start, end] = [bar.length * 0.07, bar.length * 0.93];
      if (!isFree(bar.at(bar.length / 2))) return null;
      const line = bar.outline([[start, 0], [start + half, half], [end - half, half], [end, 0]], fill, radius);
      marks.push({ slot, at: bar.at(bar.length / 2), radius, line });
    } else if (isFree(to)) marks.push({ slot, at: to, radius: isAlone ? UNIT * (shape === "dot" ? 0.4 : 0.33) : radius });
    else return null;
  }
  return { marks, scale: arrows.some(Boolean) ? scale : 1 };
}

/** Whether only small boards can tell these moves. @type {(edges: {move: number}[]) => boolean} */
export const needBoards = (edges) => edges.some(({ move }) => looks.moves[move].shape === "board");

/** With the pieces' scale. Null if the moves need a key. @param {Position} position @param {Choice[]} choices */
export function marksOn(position, choices) {
  for (const [scale, radius] of looks.keyed || needBoards(choices) ? [] : SIZES) {
    const found = marksOfSize(position, choices, scale, radius * UNIT);
    if (found) return found;
  }
  return null;
}
