// The pieces of a drawing: boards, beads and arrows, as SVG.

/** @import {Area, Point} from "../kit.js" */
/** @import {Position} from "../play/machine.js" */
import { looks, machine } from "../kit.js";
import { Html, html } from "./html.js";

/** A square's height. */
export const UNIT = looks.squares[0][3];

export const rounded = (/** @type {number} */ length) => Math.round(length * 100) / 100;
/** @type {(points: number[][]) => string} */
export const pointsOf = (points) => points.map((point) => point.map(rounded).join()).join(" ");
/** @type {(area: Area) => Point} */
export const middleOf = ([left, top, width, height]) => [left + width / 2, top + height / 2];
/** @type {(one: Point, other: Point) => number} */
export const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

/** What the other drawings refer to. */
export const symbols = () => html`
  <svg width="0" height="0" class="symbols" aria-hidden="true"><defs>
    <g id="frame">${new Html(looks.frame)}</g>
    <g id="heart">${new Html(looks.heart)}</g>
    ${Object.entries(looks.pieces).map(([cell, svg]) => html`<g id="piece-${cell}">${new Html(svg)}</g>`)}
    ${looks.colours.map(({ svg }, colour) => html`<g id="bead-${colour}">${new Html(svg)}</g>`)}
  </defs></svg>`;

/** @type {(symbol: string, at: Point, scale: number) => Html} */
export const placed = (symbol, [x, y], scale) =>
  html`<use href="#${symbol}" transform="translate(${rounded(x)} ${rounded(y)}) scale(${rounded(scale)})"/>`;

/** @type {(slot: number, at: Point, radius: number) => Html} */
export const beadAt = (slot, at, radius) => placed(`bead-${machine.slots[slot].colour}`, at, radius / 5);

/** @type {(squares: number[], kind: string) => Html[]} */
export const tinted = (squares, kind) =>
  squares.map((square) => {
    const [x, y, width, height] = looks.squares[square];
    return html`<rect class="${kind}" x="${x}" y="${y}" width="${width}" height="${height}"/>`;
  });

/** @type {(position: Position, scale?: number) => (Html | false)[]} */
export const piecesOf = ({ cells }, scale = 1) =>
  cells.map((cell, square) => cell in looks.pieces && placed(`piece-${cell}`, middleOf(looks.squares[square]), cell < (looks.firstSign ?? Infinity) ? scale : 1));

/** @type {(before: Position, after: Position) => number[]} */
export const changedSquares = (before, after) => before.cells.flatMap((cell, square) => (cell === after.cells[square] ? [] : square));

/** A straight stretch, with places measured from its tail. */
export class Stretch {
  /** @param {Point} tail @param {Point} tip */
  constructor(tail, tip) {
    this.tail = tail;
    this.length = distance(tail, tip);
    this.heading = [(tip[0] - tail[0]) / this.length, (tip[1] - tail[1]) / this.length];
  }

  /** @param {number} along @returns {Point} */
  at(along, aside = 0) {
    const [[x, y], [dx, dy]] = [this.tail, this.heading];
    return [x + dx * along - dy * aside, y + dy * along + dx * aside];
  }

  /** @param {Point} point */
  distanceTo(point) {
    const along = (point[0] - this.tail[0]) * this.heading[0] + (point[1] - this.tail[1]) * this.heading[1];
    return distance(point, this.at(Math.min(Math.max(along, 0), this.length)));
  }

  /** A shape that is the same on both sides. @param {Point[]} side @param {string} fill @param {number} radius of its bead */
  outline(side, fill, radius) {
    const points = [...side.map(([along, aside]) => this.at(along, aside)), ...[...side].reverse().map(([along, aside]) => this.at(along, -aside))];
    return html`<polygon points="${pointsOf(points)}" fill="${fill}" stroke="#000" stroke-width="${rounded(radius * 0.09)}"/>`;
  }
}
