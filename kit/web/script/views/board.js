// A position, with its beads' moves marked on it or shown in a key. Also a box's label.

/** @import {Area} from "../kit.js" */
/** @import {Box, Position} from "../play/machine.js" */
/** @import {Choice, Mark} from "./marks.js" */
import { looks, machine, words } from "../kit.js";
import { Html, html } from "./html.js";
import { marksOn } from "./marks.js";
import { beadAt, changedSquares, piecesOf, placed, rounded, tinted } from "./shapes.js";
import { boardWords } from "./text.js";

/** @typedef {{area: Area, shapes: Html}} Picture */

const FRAME = html`<use href="#frame"/>`;

/** Whether a move here changes nothing, or leaves the same picture as another. @param {Position} position */
function needNames({ cells, edges }) {
  const pictures = [cells, ...edges.flatMap(({ child }) => (machine.positions[child] ? [machine.positions[child].cells] : []))];
  return new Set(pictures.map(String)).size < pictures.length;
}

/** Beside the board, or below one that is wide: what each colour leaves. @param {Position} position @param {Choice[]} choices @param {Area} area */
function keyTo(position, choices, [left, top, width, height]) {
  const [x0, y0, wide, tall] = looks.inner;
  const beside = !looks.heaps && width < 1.6 * height;
  const across = looks.heaps ? 3 : Math.ceil(Math.sqrt((choices.length * tall) / wide) * (beside ? 0.75 : 1.1));
  const cell = Math.min((beside ? 1.4 * width : Math.max(width, 1.5 * height)) / across, 0.9 * width);
  const scale = (cell * 0.62) / wide;
  const radius = looks.heaps ? cell * 0.14 : Math.min(cell * 0.14, tall * scale * 0.7);
  const named = needNames(position) ? 1.4 * radius : 0;
  const row = 1.15 * Math.max(2 * radius, looks.heaps ? 0 : tall * scale) + named;
  const [keyLeft, keyTop] = beside ? [left + width * 1.08, top] : [left, top + height + radius / 2];
  /** @type {Mark[]} */
  const marks = choices.map(({ slot, move, child }, index) => {
    const [x, y] = [keyLeft + (index % across) * cell, keyTop + (Math.floor(index / across) + 0.5) * row];
    const [after, { sign }, from] = [machine.positions[child], looks.moves[move], x + 2.2 * radius];
    const line = sign
      ? html`<text x="${from}" y="${y + radius / 2}" font-size="${radius * 1.4}" font-weight="bold">${sign}</text>`
      : html`<g transform="translate(${from - x0 * scale} ${y - (y0 + tall / 2) * scale}) scale(${scale})">
          ${after.cells.length > 1 && tinted(changedSquares(position, after), "changed")}${FRAME}${piecesOf(after)}</g>`;
    const name = named > 0 && html`<text x="${from}" y="${y + (tall * scale) / 2 + radius}" font-size="${radius * 1.1}">${machine.moves[move]}</text>`;
    return { slot, at: [x + radius, y], radius, line: html`${line}${name}` };
  });
  const [right, foot] = [keyLeft + Math.min(across, choices.length) * cell, keyTop + Math.ceil(choices.length / across) * row];
  /** @type {Area} */
  const area = [left, top, Math.max(width, right - left), Math.max(height, foot - top)];
  return { marks, area };
}

/**
 * `last` are the squares to tint, and beads that are `gone` keep their places empty. A tap on a bead `presses` that action's button.
 * @param {Position} position @param {Choice[]} choices
 * @param {{coordinates?: boolean, last?: number[], gone?: number[], presses?: string}} options
 * @returns {Picture}
 */
export function pictureOf(position, choices = [], { coordinates = false, last = [], gone = [], presses = "" } = {}) {
  const board = coordinates ? looks.whole : looks.inner;
  const marked = choices.length ? marksOn(position, choices) : { marks: [], scale: 1 };
  const { marks, area } = marked ? { ...marked, area: board } : keyTo(position, choices, board);
  const shown = marks.filter(({ slot }) => !gone.includes(slot));
  const beads = shown.map(({ slot, at, radius }) =>
    presses ? html`<g data-presses="${presses}-${machine.slots[slot].name}">${beadAt(slot, at, radius)}</g>` : beadAt(slot, at, radius),
  );
  const under = html`${tinted(last, "last")}${FRAME}${coordinates && new Html(looks.coordinates)}`;
  return { area, shapes: html`${under}${shown.map(({ line }) => line)}${piecesOf(position, marked?.scale)}${beads}` };
}

/** @param {Picture} picture @param {string} description for a screen reader */
export const svgOf = ({ area, shapes }, description) =>
  html`<svg class="drawing" viewBox="${area.map(rounded).join(" ")}" role="img" aria-label="${description}">${shapes}</svg>`;

/** What each bead of its box means on the real board. @type {(position: Position) => Choice[]} */
export const choicesAt = ({ edges }) => edges.filter((edge) => edge.marked).sort((one, other) => one.slot - other.slot);

/** The board of a box's label. @param {Box} box @param {number[]} gone */
export function labelPicture(box, gone = [], presses = "") {
  const choices = box.slots.map((slot) => ({ ...machine.slots[slot], slot }));
  return pictureOf(machine.positions[box.label], choices, { gone, presses });
}

/** @param {Box} box */
export const labelWords = (box) => words("board.label", { box: box.number, board: boardWords(machine.positions[box.label]) });

/** As it is stuck on the box. A sheet has a picture of the very `board`. @param {Box} box @param {Position} [board] */
export function label(box, board) {
  const [{ area, shapes }, size] = [board ? pictureOf(board, choicesAt(board)) : labelPicture(box), Math.min(11, 19 / `${box.number}`.length)];
  const whole = html`
    <text x="8" y="13" font-size="${rounded(size)}" font-weight="bold" text-anchor="middle">${box.number}</text>
    ${Boolean(box.hasHeart) && placed("heart", [8, 21], 0.6)}
    <svg x="16" y="1.5" width="30.5" height="29" viewBox="${area.map(rounded).join(" ")}">${shapes}</svg>`;
  return html`<div class="matchbox">${svgOf({ area: [0, 0, 48, 32], shapes: whole }, labelWords(box))}</div>`;
}
