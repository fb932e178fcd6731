// One table in the browser's storage: its memo, its rows, and how many of those have been downloaded.

/** @import {Edit, Memo, Row, TableState} from "../types.js" */
/** @import {Keeper} from "./keeper.js" */
import { data, machine, words } from "../kit.js";
import { anyBelow, token } from "../play/chance.js";
import { changesBetween, lastOf, netChanges } from "../play/lists.js";
import { withChanges, withDoubts } from "../play/mending.js";
import { gameRow, setRow } from "../play/rows.js";
import { train } from "../play/training.js";
import { Refusal } from "./faults.js";
import { MOST_ROWS, now } from "./log-file.js";
import { Replay } from "./replay.js";

/** @typedef {Memo & {virtual: boolean, game?: number}} KeptMemo `game` is the one that its taps belong to. */

/** @type {(name: string, virtual: boolean) => KeptMemo} */
export const newMemo = (name, virtual) =>
  ({ name, virtual, player: "", closed: false, taps: [], starter: null, review: null, mending: {} });

/** What is stored begins with a token, which tells a tab that another has written. @type {(text: string) => any} */
export const parseMemo = (text) => JSON.parse(text.slice(text.indexOf(" ")));

/** The replay, and the index of the first row that it cannot follow, or -1. @type {(rows: Row[]) => [Replay, number]} */
export function replayOf(rows) {
  const replay = new Replay(machine);
  return [replay, rows.findIndex((row) => !replay.apply(row))];
}

/** Version 1.1 listed the mending's slots, and kept less of a checklist's game. @type {(memo: any, replay: Replay) => KeptMemo} */
function migrated(memo, replay) {
  if (!Array.isArray(memo.mending)) return memo;
  const last = lastOf(replay.games);
  const counted = memo.review?.counted.map((/** @type {number} */ index) => machine.boxes[index].number);
  const review = memo.review && last && { slip: null, ...memo.review, counted, moves: last.row.moves.split(" "), starter: last.starter };
  return { ...memo, closed: false, review: review ?? null, mending: withDoubts({}, memo.mending) };
}

/** Storage that is nearly full may have kept the rows without the memo, or the reverse. @type {(memo: KeptMemo, replay: Replay) => KeptMemo} */
function inStep(memo, replay) {
  const [{ game = replay.next }, last] = [memo, lastOf(replay.games)];
  const review = memo.review?.game === replay.next - 1 ? memo.review : null;
  if (game === replay.next) return { ...memo, review };
  const untold = last && game < replay.next ? [...last.drawn, ...last.changes.map(([slot]) => slot)] : [];
  return { ...memo, review, taps: [], starter: null, mending: withDoubts(memo.mending, untold) };
}

export class KeptTable {
  /** Throws if what is stored is damaged. @param {Keeper} keeper @param {number} number */
  constructor(keeper, number) {
    this.keeper = keeper;
    this.number = number;
    this.key = `${machine.code}/${number}`;
    this.seen = this.texts();
    /** @type {Row[]} */
    this.rows = JSON.parse(this.seen.rows ?? "[]");
    const [replay, bad] = replayOf(this.rows);
    if (bad >= 0) throw new RangeError();
    this.replay = replay;
    this.standing = replay.standing();
    this.memo = inStep(migrated(parseMemo(this.seen.memo ?? ""), replay), replay);
    this.luck = anyBelow(2 ** 32);
  }

  /** @param {Keeper} keeper @param {number} number @param {KeptMemo} memo @param {Row[]} rows that came from a file */
  static create(keeper, number, memo, rows) {
    const key = `${machine.code}/${number}`;
    keeper.write(`${key}/rows`, JSON.stringify(rows));
    keeper.write(key, `${token()} ${JSON.stringify(memo)}`);
    keeper.write(`${key}/downloaded`, `${rows.length}`);
  }

  texts() {
    return { memo: this.keeper.read(this.key), rows: this.keeper.read(`${this.key}/rows`) };
  }

  get version() {
    return `${this.seen.memo?.split(" ", 1)}-${this.rows.length}`;
  }

  /** Whether another tab has changed or removed it. */
  get isStale() {
    const { memo, rows } = this.texts();
    return memo !== this.seen.memo || rows !== this.seen.rows;
  }

  get downloaded() {
    return Number(this.keeper.read(`${this.key}/downloaded`));
  }

  set downloaded(rows) {
    this.keeper.write(`${this.key}/downloaded`, `${rows}`);
  }

  get pending() {
    return this.rows.slice(this.downloaded).filter((row) => !row.event).length;
  }

  remove() {
    for (const part of ["", "/rows", "/downloaded"]) this.keeper.write(this.key + part, null);
  }

  /** Its score's band is that of the program that has played most of its games, or else the guide's. */
  forecast() {
    const { games, results } = this.replay;
    const played = (/** @type {string} */ name) => games.filter(({ row }) => row.player === `${name} (simulated)`).length;
    const trainer = Object.keys(machine.opponents).find((name) => 2 * played(name) > games.length);
    const { title, bands } = data.scoreBands[this.memo.virtual ? (trainer ?? data.usual.opponent) : "real"];
    return { title, band: bands.find(({ marks }) => marks.some((mark) => mark >= results.length)) ?? bands[bands.length - 1] };
  }

  /** @returns {TableState} */
  state() {
    const { number, memo, replay, standing, version, luck, pending } = this;
    const { contents, due, lostLast, next, results } = replay;
    /** @type {[number, number][]} */
    const changed = changesBetween(machine.start, contents).map(([slot]) => [slot, contents[slot]]);
    const [games, unused, forecast] = [replay.games.length, !this.rows.length, this.forecast()];
    const record = { changed, unsure: [], games, next, due, lostLast, unused, luck, forecast };
    const [{ name, virtual }, unkept] = [memo, !this.keeper.works];
    const notices = unkept ? [words("offline.not-kept")] : [];
    return { number, name, virtual, closed: false, standing, results, pending, version, memo, record, notices, unkept };
  }

  /** @param {Partial<KeptMemo>} memo @param {Edit} [edit] */
  commit(memo, edit) {
    if (edit && edit.kind !== "take-back" && this.rows.length >= MOST_ROWS) throw new Refusal(words("offline.full"));
    this.memo = { ...this.memo, ...memo };
    if (edit) {
      this.edit(edit);
      this.standing = this.replay.standing();
      this.keeper.write(`${this.key}/rows`, JSON.stringify(this.rows));
    }
    this.memo.game = this.replay.next;
    this.keeper.write(this.key, `${token()} ${JSON.stringify(this.memo)}`);
    this.seen = this.texts();
  }

  /** @param {Edit} edit */
  edit(edit) {
    const { replay } = this;
    if (edit.kind === "game") this.append(edit.rows.map((row) => ({ ...row, game: `${replay.next}`, player: this.memo.player })));
    if (edit.kind === "count") this.append([setRow(machine, edit.counts, machine.boxesOf(Object.keys(edit.counts).map(Number)))]);
    if (edit.kind === "take-back") this.takeBack();
    if (edit.kind === "train") {
      const rounds = train(machine, [...replay.contents], edit.opponent, edit.games, replay, anyBelow);
      const player = `${edit.opponent} (simulated)`;
      this.append(rounds.map((round, index) => ({ ...gameRow(round), game: `${replay.next + index}`, player })));
    }
  }

  /** @param {Row[]} rows */
  append(rows) {
    const stamp = { time: now(), kit: machine.code, source: this.memo.virtual ? "virtual" : "" };
    for (const row of rows.map((each) => ({ ...each, ...stamp }))) {
      this.rows.push(row);
      this.replay.apply(row);
    }
  }

  /** The twin of `Session.undo_game`. */
  takeBack() {
    const { replay: before, rows } = this;
    const { row, changes } = before.games[before.games.length - 1];
    const index = rows.indexOf(row);
    const first = row.game && rows[index - 1]?.event && rows[index - 1].game === row.game ? index - 1 : index;
    const [later, [afterGame]] = [rows.slice(index + 1), replayOf(rows.slice(0, index + 1))];
    this.downloaded = Math.min(this.downloaded, first);
    this.rows = [...rows.slice(0, first), ...later];
    [this.replay] = replayOf(this.rows);
    // A box that was counted after the game still holds what the game did to it, if the count agreed with the log.
    const wasReset = later.some((each) => each.event === "reset");
    const recounted = new Set(wasReset ? [] : later.flatMap((each) => [...(before.counted(each)?.keys() ?? [])]));
    const agreed = (/** @type {number} */ slot) => recounted.has(slot) && before.contents[slot] === afterGame.contents[slot];
    const undone = [...netChanges(changes)].filter(([slot, beads]) => beads && agreed(slot));
    const contents = [...this.replay.contents];
    for (const [slot, beads] of undone) contents[slot] = Math.max(0, contents[slot] - beads);
    if (undone.length) this.append([setRow(machine, contents, machine.boxesOf(undone.map(([slot]) => slot)))]);
    this.memo.mending = withChanges(this.memo.mending, changesBetween(before.contents, this.replay.contents));
  }
}
