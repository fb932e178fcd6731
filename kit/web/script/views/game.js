// A table's game: the question, the board, and the panel of what to do now.

/** @import {Box} from "../play/machine.js" */
/** @import {Table} from "../play/table.js" */
import { catalogue, data, isServed, looks, machine } from "../kit.js";
import { sum } from "../play/lists.js";
import { choicesAt, label } from "./board.js";
import { crossingWords, drawnBeads, mendingList, reviewList } from "./checklists.js";
import { html } from "./html.js";
import { bead, beadCounts, button } from "./parts.js";
import { stage } from "./stage.js";
import { endingWords, justDrawn, lastMoveWords, outcomeWords } from "./story.js";
import { asWorstCase, beadFacts, capitalised, colourOf, formOf, t, tFor } from "./text.js";

/** @param {Table} table */
function question({ phase, state, memo, game }) {
  if (memo.review) return outcomeWords(memo.review.result);
  const keys = { unsaved: "table.unsaved", mend: "mend.title", box: "table.shake", move: "table.move", luck: "table.luck", review: "" };
  return tFor(state, keys[phase], { box: game.round.box?.number });
}

/** Whether the log says that the open box is empty. @param {Table} table */
const shouldBeEmpty = ({ game: { round }, unsure }) => Boolean(round.box && !unsure.has(round.box.index) && !sum(round.inside));

/** @param {Table} table @param {Box} box */
function boxAdvice(table, box) {
  const [{ state, game }, facts] = [table, { box: box.number }];
  if (shouldBeEmpty(table)) return tFor(state, "table.empty", facts);
  if (!game.refilled || table.unsure.has(box.index)) return null;
  if (formOf(state) === "sheet") return html`${t("table.refill.sheet", facts)} ${crossingWords(game.round.contents, box)}`;
  if (data.refill && !state.virtual) return t("table.refill-with", { ...facts, beads: data.refill });
  return t(catalogue.variant("table.refill", formOf(state), machine.learning.shared && "class"), facts);
}

/** @param {Table} table */
function advice(table) {
  const { state, memo, game, hint, phase } = table;
  if (memo.review) {
    const { slip, changes } = memo.review;
    return [endingWords(table), slip !== null && tFor(state, changes.length ? "table.slip.again" : "table.slip", beadFacts(slip))];
  }
  const [numbers, drawn] = [machine.boxesOf(table.loose).map((box) => box.number), justDrawn(table)];
  const moves = hint?.moves.map((name) => looks.moves[game.round.edgeNamed(name)?.move ?? 0].words) ?? [];
  const corrected = drawn !== null && machine.slots[drawn].box;
  return [
    numbers.length > 0 && !formOf(state) && t("mend.loose", { numbers, count: numbers.length }),
    phase === "box" && game.round.box && boxAdvice(table, game.round.box),
    hint && t(moves.length ? "table.hint" : "table.no-hint", { moves, chance: asWorstCase(hint.chance) }),
    phase === "move" && corrected && game.corrected.has(corrected) && !table.unsure.has(corrected.index) && t("table.corrected"),
  ];
}

/** @param {Table} table @param {Box} box */
function beadButtons({ state, game, unsure }, box) {
  const [counts, sure] = [game.round.inside, !unsure.has(box.index)];
  const buttons = choicesAt(game.round.position).map(({ slot, move }) => {
    const [{ name }, count, { words }] = [machine.slots[slot], counts[box.slots.indexOf(slot)], looks.moves[move]];
    const gone = sure && !count;
    const text = html`${bead(slot)}<span>
      <b>${data.hasDice && `${box.slots.indexOf(slot) + 1}: `}${capitalised(colourOf(slot).words)}${game.refilled && sure && !formOf(state) && ` ×${count}`}</b>
      <small>${gone ? tFor(state, "game.none-left", { move: words }) : words}</small></span>`;
    const confirm = gone && tFor(state, "game.confirm-gone", beadFacts(slot));
    return button("bead", text, { id: `draw-${name}`, value: name, kind: gone ? "gone" : "", confirm });
  });
  return html`
    <h3>${data.hasDice ? t("game.tap-bead.dice") : tFor(state, "game.tap-bead")}</h3>
    <div class="beads ${![1, 2, 4].includes(buttons.length) && "lots"}">${buttons}</div>`;
}

/** As in the shelf plan. A kit of one or two rows needs no help. @param {Box} box */
function placeOnShelf({ index }) {
  const across = data.boxesAcross;
  const [rows, row, place] = [Math.ceil(machine.boxes.length / across), Math.floor(index / across), index % across];
  return rows > 2 && html`
    <p id="shelf-place" class="shelf-place">
      <span style="--across:${across};--rows:${rows}"><i style="--row:${row};--place:${place}"></i></span>
      ${t("game.place", { row: row + 1, place: place + 1 })}
    </p>`;
}

/** @param {Table} table @param {Box} box */
function openBox(table, box) {
  const [{ state, game }, empty] = [table, shouldBeEmpty(table)];
  const shaking = html`
    ${button("shake", t(empty ? "game.open" : "game.shake"), { kind: "big" })}
    ${beadCounts(game.round.inside.map((count, index) => [box.slots[index], table.unsure.has(box.index) ? null : count]))}`;
  return html`
    <div class="open-box" id="shaken">
      <p class="drawer" style="--figures:${`${box.number}`.length}"><small>${t("game.box")}</small> <b>${box.number}</b></p>
      ${label(box, data.onSheet ? game.round.position : undefined)}
    </div>
    ${!state.virtual && !formOf(state) && placeOnShelf(box)}
    ${state.virtual ? shaking : beadButtons(table, box)}
    ${!state.virtual && empty && button("bead", tFor(state, "game.is-empty"), { id: "empty", value: "empty", kind: "big" })}`;
}

/** The bead that has just come out, beside its box. @param {Table} table */
function fallingBead(table) {
  const slot = justDrawn(table);
  if (slot === null || (table.ended && !table.state.virtual)) return null;
  return html`
    <p class="unseen" data-speak>${t("game.was", beadFacts(slot))}</p>
    <div id="drop-${slot}" class="drop" aria-hidden="true">${label(machine.slots[slot].box)}${bead(slot, "falling")}</div>`;
}

/** @param {Table} table @param {boolean} hasAdvice */
function panel(table, hasAdvice) {
  const { phase, state, memo, game } = table;
  if (memo.review) return [fallingBead(table), reviewList(table, memo.review)];
  if (phase === "unsaved") return button("save", t("game.save"), { kind: "big" });
  if (phase === "mend") return mendingList(table);
  if (phase === "luck") return [!state.virtual && html`<p class="help">${t("game.luck.help")}</p>`, button("luck", t("game.luck"), { kind: "big" })];
  if (game.round.box) return openBox(table, game.round.box);
  if (game.round.drawn.length) return [fallingBead(table), drawnBeads(table, t(formOf(state) ? "game.so-far" : "game.leave-out"))];
  return !hasAdvice && html`<p class="help">${looks.help}</p>`;
}

/** @param {Table} table */
function tools(table) {
  const { phase, state, memo, game } = table;
  const [canUndo, box] = [Boolean(memo.review || game.taps.length), phase === "box" && !state.virtual && game.round.box];
  const mayBegin = machine.starts.length > 1 && !canUndo && phase !== "mend";
  const asked = box && tFor(state, "game.confirm-empty", { box: box.number });
  return html`
    <div id="tools" class="tools">
      ${mayBegin ? button("begin", t(game.round.starter ? "game.machine-begins" : "game.human-begins")) : button("undo", t("game.undo"), { disabled: !canUndo })}
      ${phase === "move" && !table.unsure.size && button("hint", t("game.hint"))}
      ${phase === "move" && button("move", t("game.resign"), { id: "resign", value: "resign", confirm: t("game.confirm-resign") })}
      ${box && !shouldBeEmpty(table) && button("bead", tFor(state, "game.empty"), { id: "empty", value: "empty", confirm: asked })}
      ${box && button("count", tFor(state, "game.recount"), { id: "count", value: box.number })}
    </div>`;
}

/** Only a server can promise that a game is saved. @param {Table} table @param {number | null} picked a square */
export function gameView(table, picked) {
  const { phase, state, memo } = table;
  const said = advice(table).filter(Boolean);
  return html`
    <section id="game" class="phase-${phase}" aria-labelledby="prompt">
      <div class="prompt">
        <p class="eyebrow">${t(memo.review && isServed ? "game.saved" : "game.number", { game: memo.review?.game ?? state.record.next })}
          ${memo.player && html` · <bdi>${memo.player}</bdi>`}</p>
        <p class="story" data-speak>${phase !== "mend" && lastMoveWords(table)}</p>
        <h2 id="prompt" tabindex="-1" data-speak>${question(table)}</h2>
      </div>
      ${stage(table, picked)}
      <div id="panel" class="panel">
        ${said.length > 0 && html`<p class="${memo.review ? "help" : "advice"}" data-speak>${said.map((text) => html`${text} `)}</p>`}
        ${panel(table, said.length > 0)}
        ${tools(table)}
      </div>
    </section>`;
}
