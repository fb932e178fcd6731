// The large board of a game, with a button for each of the human's moves.

/** @import {Area} from "../kit.js" */
/** @import {Edge, Position} from "../play/machine.js" */
/** @import {Table} from "../play/table.js" */
import { looks, machine, words } from "../kit.js";
import { inOrder, lastOf } from "../play/lists.js";
import { choicesAt, pictureOf, svgOf } from "./board.js";
import { Html, html } from "./html.js";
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

/** @param {Table} table @param {Edge} edge */
function moveButton({ game, hint }, edge) {
  const [name, { words: move, shape, text, from, to }] = [machine.moves[edge.move], lookOf(edge)];
  const hinted = Boolean(hint?.moves.includes(name));
  const turn = Math.round((Math.atan2(to[0] - from[0], from[1] - to[1]) * 180) / Math.PI);
  const takes = shape === "bite" ? changedSquares(game.round.position, machine.positions[edge.child]) : [];
  return html`
    <button id="move-${name}" data-action="move" value="${name}" class="${hinted && "hinted"}" data-takes="${takes.join(" ")}"
      aria-label="${hinted ? words("game.hinted", { move }) : move}">
      ${text ? html`<b>${text}</b>` : html`<i class="${shape}" style="--turn:${turn}deg"></i>`}
    </button>`;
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
  const [{ position }, moving] = [table.game.round, table.phase === "move"];
  const heaps = moving && looks.heaps ? grouped(position.edges, (edge) => lookOf(edge).heap) : [];
  return html`
    <div id="stage" class="stage card ${heaps.length > 0 && "heaps"}">
      ${boardOf(table, { tapped: !table.state.virtual, over: moving && !looks.heaps && buttonsOnBoard(table, picked) })}
      ${heaps.map(([title, edges]) => html`<p class="takes"><b>${title}</b>${edges.map((edge) => moveButton(table, edge))}</p>`)}
    </div>`;
}
