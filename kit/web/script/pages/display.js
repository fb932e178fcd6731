// What visitors at a fair see of a table: the game as it is played, and how far it has come. Only a server has it.

/** @import {Page, Store, Story, TableState} from "../types.js" */
/** @import {Box} from "../play/machine.js" */
import { ask, machine, words } from "../kit.js";
import { sum } from "../play/lists.js";
import { DRAW, LOSS, WIN } from "../play/round.js";
import { Table } from "../play/table.js";
import { label, labelPicture, labelWords, svgOf } from "../views/board.js";
import { html } from "../views/html.js";
import { bead, beadCounts, progressLine, scoreLine, tableName } from "../views/parts.js";
import { boardOf } from "../views/stage.js";
import { endingWords, justDrawn, lastMoveWords, outcomeWords } from "../views/story.js";
import { beadFacts, t, tFor } from "../views/text.js";

/** @type {(title: unknown, score: number[]) => unknown} */
const results = (title, score) => html`
  <div class="results">
    <h3>${title}</h3>
    <p class="split" aria-hidden="true">${[WIN, LOSS, DRAW].map((result) => score[result] > 0 && html`<i class="result-${result}" style="flex:${score[result]}"></i>`)}</p>
    ${scoreLine(score)}
  </div>`;

/** With only the moves that still have beads. @param {unknown} title @param {Box} box @param {number[]} contents */
const boxCard = (title, box, contents) => html`
  <div><h3>${title}</h3>
    ${svgOf(labelPicture(box, box.slots.filter((slot) => !contents[slot])), labelWords(box))}
    ${beadCounts(box.slots.flatMap((slot) => (contents[slot] ? [[slot, contents[slot]]] : [])))}
  </div>`;

/** @param {Table} table */
function live(table) {
  const [{ state, memo, game }, drawn] = [table, justDrawn(table)];
  const box = table.phase === "box" && game.round.box;
  const title = memo.review ? outcomeWords(memo.review.result) : box ? tFor(state, "display.box", { box: box.number }) : t(table.phase === "luck" ? "table.luck" : "display.move");
  const running = drawn === null ? t("game.number", { game: state.record.next }) : t("display.drew", beadFacts(drawn));
  return html`
    <p class="whose">${tableName(state)}</p>
    <h1 data-speak>${title}</h1>
    <p class="story">${memo.review ? (endingWords(table) ?? lastMoveWords(table)) : running}</p>
    <div class="live-board">${boardOf(table)}</div>`;
}

/** @implements {Page} */
export class DisplayPage {
  /** @param {Store} store @param {number} [number] without one, it follows whichever table was tapped last */
  constructor(store, number) {
    this.store = store;
    this.number = number;
    /** @type {Table | null} */
    this.table = null;
  }

  /** @param {Store} store @param {number} [number] */
  static async open(store, number) {
    const page = new DisplayPage(store, number);
    await page.take((await page.read()) ?? { table: null });
    return page;
  }

  title() {
    return words("page.display");
  }

  /** @returns {Promise<{table: TableState | null} | null>} */
  read() {
    return ask(`display?number=${this.number ?? ""}&seen=${this.table?.state.version ?? ""}`);
  }

  /** @param {{table: TableState | null}} shown */
  async take({ table }) {
    this.table = table && (await Table.of(machine, this.store, table));
  }

  async act() {}

  /** The one that is open, or that the latest bead came from. */
  get opened() {
    if (!this.table) return null;
    const drawn = justDrawn(this.table);
    if (this.table.phase === "box") return this.table.game.round.box;
    return drawn === null ? null : machine.slots[drawn].box;
  }

  get first() {
    return machine.boxNumbered.get(this.table?.state.story?.first ?? -1);
  }

  boxes() {
    return [this.opened, this.first].flatMap((box) => box ?? []);
  }

  view() {
    const { table, first } = this;
    const story = table?.state.story;
    return html`
      <section id="live" class="card" data-fit>${table ? live(table) : html`<h1>${t("display.nobody")}</h1>`}</section>
      <section id="opened" class="card" data-fit>${this.inside()}</section>
      <section id="so-far" class="card" data-fit>${table && story && this.soFar(table, story)}</section>
      <section id="learned" class="card" data-fit>
        ${table && first && !table.unsure.size && [
          boxCard(t("display.new", { box: first.number }), first, machine.start),
          boxCard(t("display.now", { box: first.number }), first, table.contents),
        ]}
      </section>`;
  }

  inside() {
    const { table, opened: box } = this;
    if (!table || !box) return html`<h2>${t("slides.title")}</h2><p>${t("home.learns.how")}</p>`;
    const drawn = table.phase === "box" ? null : justDrawn(table);
    return html`
      <h2>${t("display.inside", { box: box.number })}</h2>
      <div id="drop-${drawn}" class="drop">${label(box)}${drawn !== null && bead(drawn, "falling")}</div>
      ${beadCounts(box.slots.map((slot) => [slot, table.unsure.has(box.index) ? null : table.contents[slot]]))}`;
  }

  /** @param {Table} table @param {Story} story */
  soFar({ state }, { today, thirds }) {
    return html`
      ${results(t("display.today"), today)}
      ${thirds?.map((score, late) => results(t(late ? "display.late" : "display.early", { games: sum(score) }), score))}
      ${progressLine(state.standing)}`;
  }
}
