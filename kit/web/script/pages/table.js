// A table's page: what each of its buttons does.

/** @import {Page, Place, Press, Store, TableState} from "../types.js" */
/** @import {Box} from "../play/machine.js" */
/** @import {Training} from "../views/table-cards.js" */
import { data, machine } from "../kit.js";
import { Table } from "../play/table.js";
import { gameView } from "../views/game.js";
import { html } from "../views/html.js";
import { Pager } from "../views/pager.js";
import { movesFrom } from "../views/stage.js";
import { justDrawn } from "../views/story.js";
import { curveCard, filesCard, lossCard, namesCard, noticesOf, pendingLine, standingCard, trainingCard } from "../views/table-cards.js";
import { t, tFor } from "../views/text.js";
import { justChanged, recountView, wallView } from "../views/wall.js";

const BOXES_A_PAGE = 32;

/** @implements {Page} */
export class TablePage {
  /** @param {Store} store @param {Table} table */
  constructor(store, table) {
    this.store = store;
    this.table = table;
    this.pager = new Pager(BOXES_A_PAGE);
    /** @type {Box | undefined} */
    this.recounting = undefined;
    /** The square that was tapped first. @type {number | null} */
    this.picked = null;
    /** @type {Training | null} */
    this.training = null;
    /** What the latest press has to say. @type {unknown[]} */
    this.notices = [];
  }

  /** @param {Store} store @param {number} number */
  static async open(store, number) {
    return new TablePage(store, await Table.of(machine, store, /** @type {TableState} */ (await store.table(number))));
  }

  title() {
    return this.table.state.name;
  }

  async read() {
    const { number, version, pending } = this.table.state;
    const state = await this.store.table(number, version);
    return state?.version === version && state.pending === pending ? null : state;
  }

  /** @param {TableState} state */
  async take(state) {
    [this.picked, this.training, this.notices] = [null, null, []];
    await this.table.take(state);
  }

  /** @param {Press} press @returns {Promise<Place | void>} */
  async act({ action, value, fields, file }) {
    const { table, store, picked } = this;
    const { state } = table;
    [this.picked, this.training, this.notices] = [null, null, []];
    switch (action) {
      case "move":
      case "bead":
        return table.tap([action, value]);
      case "pick":
        return this.pick(picked, Number(value));
      case "shake":
        return table.shake();
      case "luck":
        return table.leaveToLuck();
      case "save":
        return table.save(table.game.taps);
      case "next":
        return table.commit({ review: null });
      case "mended":
        return table.commit({ mending: {} });
      case "begin":
        return table.letOtherSideBegin();
      case "hint":
        return table.askForHint();
      case "undo":
      case "undo-game":
        return this.undo(action === "undo-game");
      case "count":
      case "cancel":
        this.recounting = machine.boxNumbered.get(parseInt(value));
        return;
      case "recount":
        return this.recount(fields);
      case "refill":
        return table.refill();
      case "train":
        return this.train(fields.opponent, Number(value));
      case "page":
        this.pager.page = Number(value);
        return;
      case "names":
        await table.commit({ name: fields.name, player: fields.player });
        this.notices.push(t("table.named"));
        return;
      case "open":
      case "close":
        return table.commit({ closed: action === "close" });
      case "restore":
      case "leave-out":
      case "afresh":
        return table.commit({ taps: [], starter: null, review: null }, { kind: action });
      case "switch":
        return table.take(await store.switchKind(state));
      case "remove":
        await store.remove(state);
        return { page: "home" };
      case "download":
        store.downloadLog(state.number);
        return this.reread();
      case "load":
        if (file) await store.load(file, state.number);
        return this.reread();
    }
  }

  async reread() {
    const state = /** @type {TableState | null} */ (await this.read());
    if (state) await this.table.take(state);
  }

  /** A tapped square keeps only its own moves. A second square may settle which. @param {number | null} first @param {number} square */
  async pick(first, square) {
    if (first === square) return;
    const { position } = this.table.game.round;
    const both = first === null ? [] : movesFrom(position, square).filter((edge) => movesFrom(position, first).includes(edge));
    if (both.length === 1) await this.table.tap(["move", machine.moves[both[0].move]]);
    else this.picked = square;
  }

  /** @param {boolean} wholeGame */
  async undo(wholeGame) {
    const { table } = this;
    const [{ record }, { review }, { taps }] = [table.state, table.memo, table.game];
    await (wholeGame ? table.takeBack() : table.undo());
    if (wholeGame || review) this.notices.push(t("table.undone", { game: record.next - 1 }));
    if (wholeGame && taps.length) this.notices.push(t("table.dropped"));
  }

  /** @param {Press["fields"]} fields */
  async recount(fields) {
    const { table, recounting: box } = this;
    if (!box) return;
    await table.correct([box], (slot) => Number(fields[machine.slots[slot].name] ?? 0), true);
    this.recounting = undefined;
    this.notices.push(tFor(table.state, "table.recounted", { box: box.number }));
  }

  /** @param {string} opponent @param {number} games */
  async train(opponent, games) {
    const { table } = this;
    const [before, { taps }] = [table.state.standing, table.game];
    await table.commit({ taps: [], starter: null, review: null }, { kind: "train", opponent, games });
    const { score, worst } = table.state.standing;
    if (taps.length) this.notices.push(t("table.dropped"));
    const stalled = !machine.opponents[opponent].coaches && (worst ?? 0) >= (before.worst ?? 1);
    const [, , who] = data.trainers.find(([name]) => name === opponent) ?? [];
    this.training = { who: who ?? opponent, score: score.map((count, result) => count - before.score[result]), stalled };
  }

  boxes() {
    const { table, pager, recounting } = this;
    const drawn = justDrawn(table);
    const single = [table.game.round.box, recounting, drawn === null ? null : machine.slots[drawn].box];
    return [...pager.boxes, ...justChanged(table, pager), ...single.flatMap((box) => box ?? [])];
  }

  view() {
    const { table, recounting } = this;
    const { state } = table;
    const wall = wallView(table, this.pager);
    return html`
      ${standingCard(state)}
      ${noticesOf(state, this.notices)}
      ${lossCard(state) ?? gameView(table, this.picked)}
      ${pendingLine(state)}
      ${state.virtual && trainingCard(table, this.training)}
      ${curveCard(state)}
      ${state.virtual && wall}
      ${namesCard(state)}
      ${filesCard(table, this.store)}
      ${!state.virtual && wall}
      ${recounting && recountView(table, recounting)}`;
  }
}
