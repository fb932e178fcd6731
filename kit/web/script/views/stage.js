// The large board of a game, with a button for each of the human's moves.

/** @import {Area} from "../kit.js" */
/** @import {Edge, Position} from "../play/machine.js" */
/** @import {Table} from "../play/table.js" */
import { looks, machine, words } from "../kit.js";
import { inOrder, lastOf } from "../play/lists.js";
import { choicesAt, pictureOf, svgOf } from "./board.js";
import { Html, html } from "./html.js";
import { needBoards } from "./marks.js";
import { changedSquares, rounded } from "./shapes.js";
import { boardWords } from "./text.js";

/** @type {(edges: Edge[], keyOf: (edge: Edge) => string) => [string, Edge[]][]} */
const grouped = (edges, keyOf) => [...new Set(edges.map(keyOf))].map((key) => [key, edges.filter((edge) => keyOf(edge) === key)]);
const lookOf = (/** @type {Edge} */ edge) => looks.moves[edge.move];

/** As CSS. @type {(area: Area, whole: Area) => string} */
function placeOf([left, top, width, height], [x, y, wide, tall]) {
  const shares = { left: (left - x) / wide, top: (top - y) / tall, width: width / wide, height: height / tall };
  return Object.entries(shares).map(([side, share]) => `${side}:${rounded(100 * share)}%`).join(";");
}

/** The moves that a tap on this square begins. @type {(position: Position, square: number) => Edge[]} */
export const movesFrom = ({ edges }, square) => edges.filter((edge) => lookOf(edge).pickedBy.includes(square));

/** @param {Table} table @param {Edge} edge @param {Html} face */
function moveButton({ game, hint }, edge, face = markOf(edge)) {
  const [name, { words: move, shape }] = [machine.moves[edge.move], lookOf(edge)];
  const hinted = Boolean(hint?.moves.includes(name));
  const takes = shape === "bite" ? changedSquares(game.round.position, machine.positions[edge.child]) : [];
  return html`
    <button id="move-${name}" data-action="move" value="${name}" class="${hinted && "hinted"}" data-takes="${takes.join(" ")}"
      aria-label="${hinted ? words("game.hinted", { move }) : move}">${face}</button>`;
}

/** @param {Edge} edge */
function markOf(edge) {
  const { shape, text, from, to } = lookOf(edge);
  const turn = Math.round((Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI);
  return text ? html`<b>${text}</b>` : html`<i class="${shape}" style="--turn:${turn}deg"></i>`;
}

/** A button for each move, with the board that it leaves. @param {Table} table */
function smallBoards(table) {
  const { position } = table.game.round;
  const buttons = position.edges.map((edge) => {
    const [after, isBoard] = [machine.positions[edge.child], position.cells.length > 1];
    const picture = pictureOf(after, [], { last: isBoard ? changedSquares(position, after) : [] });
    return moveButton(table, edge, html`${svgOf(picture, boardWords(after))}${isBoard && machine.moves[edge.move]}`);
  });
  return html`<p class="afters" style="--ratio:${rounded(looks.inner[2] / looks.inner[3])}">${buttons}</p>`;
}

/** Moves that are marked on one place share it, until a square is `picked`. @param {Table} table @param {number | null} picked */
function buttonsOnBoard(table, picked) {
  const { position } = table.game.round;
  const inReadingOrder = (/** @type {Edge} */ one, /** @type {Edge} */ other) => {
    const [a, b] = [lookOf(one), lookOf(other)];
    return a.area[1] - b.area[1] || a.area[0] - b.area[0] || a.from[0] - b.from[0];
  };
  const edges = [...(picked === null ? position.edges : movesFrom(position, picked))].sort(inReadingOrder);
  const pieces = inOrder(position.edges.flatMap((edge) => lookOf(edge).pickedBy)).map((square) => html`
    <span class="piece ${square === picked && "picked"}" style="${placeOf(looks.squares[square], looks.whole)}" data-action="pick" data-value="${square}"></span>`);
  const places = grouped(edges, (edge) => placeOf(lookOf(edge).area, looks.whole));
  return [pieces, places.map(([place, own]) => html`<span class="square" style="${place}">${own.map((edge) => moveButton(table, edge))}</span>`)];
}

/** The board alone, or with something `over` it. @param {Table} table @param {{tapped?: boolean, over?: unknown}} options */
export function boardOf(table, { tapped = false, over = null } = {}) {
  const [{ position, steps }, { phase }] = [table.ended ?? table.game.round, table];
  const step = phase === "mend" ? undefined : lastOf(steps);
  const last = step && position.cells.length > 1 ? changedSquares(step.position, position) : [];
  const picture = pictureOf(position, phase === "box" ? choicesAt(position) : [], { coordinates: true, last, presses: tapped ? "draw" : "" });
  const place = (/** @type {number} */ square) => placeOf(looks.squares[square], picture.area);
  return html`
    <div class="board" style="--ratio:${(picture.area[2] / picture.area[3]).toFixed(4)}">
      ${svgOf(picture, boardWords(position))}
      ${looks.squares.map((_, square) => html`<span style="${place(square)}" data-square="${square}"></span>`)}
      ${looks.poison && phase !== "box" && position.cells[0] > 0 && html`<span class="poison" style="${place(0)}"><i></i></span>`}
      ${over}
    </div>`;
}

/** @param {Table} table @param {number | null} picked @returns {Html} */
export function stage(table, picked) {
  const [{ position }, moving] = [table.game.round, table.phase === "move" || (table.phase === "luck" && !table.state.virtual)];
  const heaps = moving && looks.heaps ? grouped(position.edges, (edge) => lookOf(edge).heap) : [];
  const byBoards = moving && needBoards(position.edges);
  return html`
    <div id="stage" class="stage card ${(heaps.length > 0 || byBoards) && "heaps"}">
      ${boardOf(table, { tapped: !table.state.virtual, over: moving && !looks.heaps && !byBoards && buttonsOnBoard(table, picked) })}
      ${byBoards && smallBoards(table)}
      ${heaps.map(([title, edges]) => html`<p class="takes"><b>${title}</b>${edges.map((edge) => moveButton(table, edge))}</p>`)}
    </div>`;
}
