// One table: it plays the game, and has its store keep the memo and the log.

/** @import {Change, Edit, Hint, Memo, Review, Store, TableState, Tap} from "../types.js" */
/** @import {Box, Machine} from "./machine.js" */
/** @import {Round} from "./round.js" */
import { Refusal } from "../stores/faults.js";
import { seeded, token } from "./chance.js";
import { Game, retraced } from "./game.js";
import { changesBetween, sum } from "./lists.js";
import { mendingBetween, withDoubts } from "./mending.js";
import { LUCK } from "./round.js";
import { gameRow, setRow } from "./rows.js";
import { draw } from "./rules.js";

export class Table {
  /** Use `Table.of`. @param {Machine} machine @param {Store} store @param {TableState} state */
  constructor(machine, store, state) {
    this.machine = machine;
    this.store = store;
    this.state = state;
    /** The beads by the log. */
    this.logged = machine.contentsWith(state.record.changed);
    this.unsure = new Set(state.record.unsure);
    this.below = seeded(state.record.luck);
    this.game = new Game(machine, this.logged, 0);
    /** The game of the checklist. @type {Round | null} */
    this.ended = null;
    /** What the log's latest change did to the beads. @type {Change[]} */
    this.lately = state.memo.review?.changes ?? [];
    /** Beads that need only go back in their boxes. @type {number[]} */
    this.loose = [];
    /** @type {Hint | null} */
    this.hint = null;
  }

  /** @param {Machine} machine @param {Store} store @param {TableState} state */
  static async of(machine, store, state) {
    const table = new Table(machine, store, state);
    await table.take(state);
    return table;
  }

  get memo() {
    return this.state.memo;
  }

  /** With any beads that are out, refilled or found in this game. */
  get contents() {
    return this.memo.review ? this.logged : this.game.round.contents;
  }

  get toMend() {
    return this.state.virtual ? [] : this.machine.boxesOf(Object.keys(this.memo.mending).map(Number));
  }

  get phase() {
    const { round } = this.game;
    if (this.memo.review) return "review";
    if (round.result !== null) return "unsaved";
    if (this.toMend.length) return "mend";
    return round.box ? "box" : round.action === LUCK ? "luck" : "move";
  }

  /** @param {TableState} state */
  async take(state) {
    const [{ machine }, { memo, record }, before] = [this, state, this.state.record];
    const logged = machine.contentsWith(record.changed);
    const game = await new Game(machine, logged, memo.starter ?? record.due).follow(memo.taps);
    const ended = memo.review && (await retraced(machine, memo.review.starter, memo.review.moves));
    const changes = changesBetween(this.logged, logged);
    if (changes.length || record.games !== before.games) this.lately = changes;
    if (record.luck !== before.luck) this.below = seeded(record.luck);
    Object.assign(this, { state, logged, game, ended, unsure: new Set(record.unsure), loose: [], hint: null });
  }

  /** @param {Partial<Memo>} memo @param {Edit} [edit] */
  async commit(memo, edit) {
    await this.take(await this.store.commit(this.state, { ...this.memo, taps: this.game.taps, ...memo }, edit));
  }

  /** @param {Tap[]} taps */
  gameOf(taps, starter = this.game.round.starter, contents = this.logged) {
    return new Game(this.machine, contents, starter).follow(taps);
  }

  /** @param {Tap} tap */
  async tap(tap) {
    const game = await this.gameOf([...this.game.taps, tap]);
    await (game.round.result === null ? this.commit({ taps: game.taps }) : this.save(game.taps));
  }

  shake() {
    const { box, inside } = this.game.round;
    return this.tap(["bead", box && sum(inside) ? this.machine.slots[draw(inside, box, this.below)].name : "empty"]);
  }

  leaveToLuck() {
    return this.tap(["move", this.machine.moves[this.game.round.luckyEdge(this.below).move]]);
  }

  /** If the log refuses the game, its taps are kept for another try. @param {Tap[]} taps of a finished game */
  async save(taps) {
    const [{ round, before, corrected }, { record }] = [await this.gameOf(taps), this.state];
    const found = [...corrected].filter((box) => !this.unsure.has(box.index));
    const rows = [...(found.length ? [setRow(this.machine, before, found)] : []), gameRow(round)];
    const { starter, drawn, moveNames: moves } = round;
    const slip = this.unsure.size ? null : round.slip;
    const changes = round.finish(record.lostLast);
    /** @type {Review} */
    const review = { game: record.next, result: round.result ?? 0, moves, drawn, changes, taps, starter, slip, counted: [], token: token() };
    try {
      await this.commit({ taps: [], starter: null, review }, { kind: "game", taps, starter, rows });
    } catch (fault) {
      if (fault instanceof Refusal) await this.commit({ taps });
      throw fault;
    }
  }

  /** Changes the game in progress. @param {Tap[]} taps @param {number | null} starter */
  async rewind(taps, starter) {
    const after = await this.gameOf(taps, starter ?? undefined);
    const { mending, loose } = mendingBetween(this.memo.mending, this.game, after);
    await this.commit({ taps, starter, mending });
    this.loose = this.state.virtual ? [] : loose;
  }

  /** A wrong tap often ends a game, so that game's other taps are played again. */
  undo() {
    const { review, starter } = this.memo;
    return review ? this.takeBack(review.taps.slice(0, -1)) : this.rewind(this.game.taps.slice(0, -1), starter);
  }

  letOtherSideBegin() {
    return this.rewind([], 1 - this.game.round.starter);
  }

  /** The store adds to the mending whatever this changes in the log. @param {Tap[]} taps to play again */
  async takeBack(taps = []) {
    const [{ game, machine }, { review }] = [this, this.memo];
    const { mending, loose } = mendingBetween(this.memo.mending, game, await this.gameOf([]));
    const changed = [...(review?.changes ?? []), ...game.round.refills].map(([slot]) => slot);
    const unsettled = [...(review?.drawn ?? loose), ...changed];
    const starter = machine.starts.length > 1 ? 1 - this.state.record.due : null;
    await this.commit({ taps, starter, review: null, mending: withDoubts(mending, unsettled) }, { kind: "take-back" });
  }

  /**
   * Records all that these boxes hold. If they were not `counted`, the real ones have yet to be made so.
   * @param {Box[]} boxes @param {(slot: number) => number} beads @param {boolean} counted
   */
  async correct(boxes, beads, counted) {
    const slots = boxes.flatMap((box) => box.slots);
    const counts = Object.fromEntries(slots.map((slot) => [slot, beads(slot)]));
    const { game, memo } = this;
    const after = await this.gameOf(game.taps, undefined, this.logged.map((held, slot) => counts[slot] ?? held));
    const { mending } = mendingBetween(memo.mending, game, after, counts);
    const review = memo.review && { ...memo.review, counted: [...memo.review.counted, ...boxes.map((box) => box.number)] };
    await this.commit({ review, mending: withDoubts(mending, counted ? [] : slots) }, { kind: "count", counts });
  }

  refill() {
    const { boxes, start } = this.machine;
    return this.correct(boxes.filter((box) => this.state.standing.dry.includes(box.number)), (slot) => start[slot], false);
  }

  async askForHint() {
    this.hint = await this.store.hint(this.state, this.game.round);
  }
}
