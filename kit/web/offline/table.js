// One table's games, with undo and mending: the twin of web/table.py, logs/session.py and history/in_progress.py.

/** @import {Below, Change, Machine, Row, Tap} from "./types.js" */
import { lossChances, weakSpots } from "./exact.js";
import { now } from "./log.js";
import { Replay, gameRow, setRow } from "./replay.js";
import { OPPONENT, Round } from "./round.js";
import { draw, slotsOf, sum, tally } from "./rules.js";
import { coachChoices, train } from "./training.js";

export const MOST_ROWS = 20_000;

/**
 * @typedef {object} Review A saved game whose checklist is still on the screen.
 * @property {number} game
 * @property {number} result
 * @property {{position: number, edge: number | null}} last
 * @property {number[]} drawn
 * @property {Change[]} changes
 * @property {Tap[]} taps
 * @property {boolean} crowned
 * @property {number | null} [slip]
 * @property {number[]} counted boxes that a recount has since settled
 * @property {string} token
 *
 * @typedef {object} Memo All that is kept besides the rows.
 * @property {string} name
 * @property {boolean} virtual
 * @property {string} player
 * @property {Tap[]} taps
 * @property {Review | null} review
 * @property {number | null} starter
 * @property {number[]} mending a slot of each box to put right
 */

export const token = () => Math.random().toString(36).slice(2);

/** @type {(name: string, virtual: boolean) => Memo} */
export const newMemo = (name, virtual) => ({ name, virtual, player: "", taps: [], review: null, starter: null, mending: [] });

/** A row that the table cannot follow. */
export class BadRow extends Error {
  /** @param {number} index */
  constructor(index) {
    super();
    this.index = index;
  }
}

export class Table {
  /** @param {Machine} machine @param {Memo} memo @param {Row[]} rows @param {Below} below */
  constructor(machine, memo, rows, below) {
    this.machine = machine;
    this.memo = memo;
    this.rows = rows; // replaced whole, so that a change is easy to notice
    this.below = below;
    this.replay = this.replayed();
    this.standing = this.replay.standing();
    /** Each message's key and facts. @type {[string, object][]} */
    this.notices = [];
    /** @type {{edges: number[], chance: number} | null} */
    this.hint = null;
    /** @type {{opponent: string, results: number[]} | null} */
    this.training = null;
    /** @type {Change[]} */
    this.lately = [];
    /** Beads that need only go back in their boxes. @type {number[]} */
    this.loose = [];
    this.game = this.rebuilt();
  }

  get round() {
    return this.game.round;
  }

  get contents() {
    return this.memo.review ? this.replay.contents : this.round.contents;
  }

  replayed() {
    const replay = new Replay(this.machine);
    const index = this.rows.findIndex((row) => !replay.apply(row));
    if (index >= 0) throw new BadRow(index);
    return replay;
  }

  /** Plays the taps so far afresh. The table is believed over the record. */
  rebuilt() {
    const { machine, memo, replay } = this;
    const round = new Round(machine, [...replay.contents], memo.starter ?? replay.due);
    const game = { round, before: [...replay.contents], corrected: new Set(), refilled: false };
    /** @type {(beads: (slot: number) => number) => void} */
    const believe = (beads) => {
      for (const slot of slotsOf(machine, round.box)) game.before[slot] = round.contents[slot] = beads(slot);
      game.corrected.add(round.box);
    };
    for (const taps = [...memo.taps]; round.result === null; ) {
      if (round.action !== OPPONENT && round.box < 0) {
        round.playWithoutBead();
        continue;
      }
      if (round.box >= 0) game.refilled ||= !sum(round.inside) && round.openBox();
      const [, name] = taps.shift() ?? [];
      if (name === undefined) break;
      const slot = replay.slots.get(name);
      game.refilled = false;
      if (round.action === OPPONENT) round.play(round.edgeNamed(name) ?? null);
      else if (slot !== undefined) {
        if (!round.contents[slot]) believe((each) => (each === slot ? 1 : round.contents[each]));
        round.play(round.edgeFor(slot), slot);
      } else if (machine.shared && machine.hasHeart[round.box]) game.refilled = true; // as the class has it
      else {
        if (round.openBox()) believe(() => 0);
        game.refilled = round.openBox();
        if (!game.refilled) round.play(null);
      }
    }
    return game;
  }

  /** Does what a button says. @param {string} action @param {string} value @param {Record<string, string>} fields */
  act(action, value = "", fields = {}) {
    const { machine, memo, round, rows } = this;
    [this.notices, this.hint, this.training] = [[], null, null];
    if (rows.length >= MOST_ROWS && ["move", "bead", "shake", "train"].includes(action)) this.notices.push(["offline.full", {}]);
    else if (action === "move" || action === "bead") {
      memo.mending = []; // whoever plays on has seen to the boxes
      this.tap([action, value]);
    } else if (action === "shake") {
      const slot = sum(round.inside) ? draw(machine, round.contents, round.box, round.drawn, this.below) : -1;
      this.tap(["bead", machine.beads[slot] ?? "empty"]);
    } else if (action === "next") memo.review = null;
    else if (action === "mended") [memo.mending, this.loose] = [[], []];
    else if (action === "begin") this.watching(() => (memo.starter = 1 - round.starter));
    else if (action === "undo" && !memo.review) this.watching(() => memo.taps.pop());
    else if (action === "undo" || action === "undo-game") this.undoGame(action === "undo" ? memo.review?.taps.slice(0, -1) : []);
    else if (action === "hint") {
      const [edges, most] = coachChoices(round, weakSpots(machine, round.contents));
      this.hint = { edges: most ? edges : [], chance: most && lossChances(machine, round.contents)[round.position] };
    } else if (action === "recount") {
      const box = machine.numbers.indexOf(Number(value));
      this.correct([box], (slot) => Number(fields[machine.beads[slot]]), true);
      this.notices.push(["table.recounted", { box: value }]);
    } else if (action === "refill") this.correct(this.standing.dry, (slot) => machine.start[slot], false);
    else if (action === "train") this.train(fields.opponent, Number(value));
    if (memo.virtual) [memo.mending, this.loose] = [[], []];
  }

  /** @param {Tap} tap */
  tap(tap) {
    const { machine, memo } = this;
    memo.taps.push(tap);
    this.loose = [];
    const { round, before, corrected } = (this.game = this.rebuilt());
    if (round.result === null) return;
    const [game, taps, beatable] = [this.replay.nextNumber, memo.taps, this.standing.worst > 0];
    const fixes = corrected.size ? [setRow(machine, before, [...corrected])] : [];
    [memo.taps, memo.starter, this.lately] = [[], null, round.finish(this.replay.lostLast)];
    this.append([...fixes, gameRow(round)].map((row) => ({ ...row, game: `${game}`, player: memo.player })));
    const { result, drawn, steps, slip } = round;
    const crowned = beatable && !this.standing.worst;
    memo.review = { game, result, last: steps[steps.length - 1], drawn, changes: this.lately, taps, crowned, slip, counted: [], token: token() };
  }

  /** @param {Row[]} rows */
  append(rows) {
    const stamp = { time: now(), kit: this.machine.code, source: this.memo.virtual ? "virtual" : "" };
    const added = rows.map((row) => ({ ...row, ...stamp }));
    this.rows = [...this.rows, ...added];
    for (const row of added) this.replay.apply(row);
    [this.standing, this.game] = [this.replay.standing(), this.rebuilt()];
  }

  /**
   * Notes which real boxes must be put right after `change`: the twin of history/mending.py.
   * @param {() => unknown} change
   * @param {number[]} unsettled slots whose boxes may hold anything
   * @param {Map<number, number>} counted slots that hold just so many
   */
  watching(change, unsettled = [], counted = new Map()) {
    const { machine, memo } = this;
    const [{ corrected }, { drawn }, before] = [this.game, this.round, [...this.round.contents]];
    change();
    this.game = this.rebuilt();
    const doubted = [...corrected].filter((box) => !this.game.corrected.has(box)).map((box) => machine.firstSlot[box]);
    const kept = [...memo.mending, ...unsettled, ...doubted].filter((slot) => !counted.has(slot));
    const changed = this.round.contents.flatMap((beads, slot) => (beads === (counted.get(slot) ?? before[slot]) ? [] : [slot]));
    this.loose.push(...drawn.filter((slot) => !tally(this.round.drawn, slot)));
    memo.mending = [...new Set([...kept, ...changed])];
    if (memo.mending.length) memo.mending.push(...this.loose.splice(0));
  }

  /** @param {number[]} boxes @param {(slot: number) => number} beads @param {boolean} counted */
  correct(boxes, beads, counted) {
    const { machine, memo } = this;
    const whole = new Map(boxes.flatMap((box) => slotsOf(machine, box)).map((slot) => [slot, beads(slot)]));
    const contents = machine.start.map((_, slot) => whole.get(slot) ?? 0);
    this.watching(() => this.append([setRow(machine, contents, boxes)]), [...whole.keys()], counted ? whole : undefined);
    memo.review?.counted.push(...boxes);
    this.lately = this.lately.filter(([slot]) => !whole.has(slot));
  }

  /** A wrong tap often ends a game, so its other `taps` can be played again. @param {Tap[]} taps */
  undoGame(taps = []) {
    const { machine, memo, replay, rows } = this;
    const { row, starter, changes } = replay.games[replay.games.length - 1];
    const [index, dropped] = [rows.indexOf(row), memo.taps.length > 0];
    const unsettled = memo.review ? [...memo.review.drawn, ...memo.review.changes.map(([slot]) => slot)] : [];
    if (memo.review && this.game.refilled) unsettled.push(machine.firstSlot[this.round.box]);
    const fixed = rows[index - 1]?.event && row.game && rows[index - 1].game === row.game;
    const later = rows.slice(index + 1);
    this.watching(() => {
      this.rows = [...rows.slice(0, fixed ? index - 1 : index), ...later];
      [this.replay, this.lately] = [this.replayed(), []];
      [memo.taps, memo.review, memo.starter] = [taps, null, starter];
      // A box that was counted after the game still holds what the game did to it.
      const reset = later.some((each) => each.event === "reset");
      const recounted = new Set(reset ? [] : later.flatMap((each) => [...(replay.counted(each)?.keys() ?? [])]));
      const undone = [...netChanges(changes)].filter(([slot, beads]) => beads && recounted.has(slot));
      const contents = [...this.replay.contents];
      for (const [slot, beads] of undone) contents[slot] = Math.max(0, contents[slot] - beads);
      const boxes = [...new Set(undone.map(([slot]) => machine.slotBox[slot]))];
      this.append(boxes.length ? [setRow(machine, contents, boxes)] : []);
    }, unsettled);
    this.notices.push(["table.undone", { game: parseInt(row.game) || replay.games.length }]);
    if (dropped) this.notices.push(["table.dropped", {}]);
  }

  /** @param {string} opponent @param {number} count */
  train(opponent, count) {
    const { machine, memo, replay } = this;
    const rounds = train(machine, [...replay.contents], opponent, count, replay.due, this.below, replay.lostLast);
    if (memo.taps.length) this.notices.push(["table.dropped", {}]);
    [memo.taps, memo.review, memo.starter] = [[], null, null];
    this.append(rounds.map((round, index) => ({ ...gameRow(round), game: `${replay.nextNumber + index}`, player: `${opponent} (simulated)` })));
    const games = replay.games.slice(-count);
    this.lately = games.flatMap((game) => game.changes);
    this.training = { opponent, results: games.map((game) => game.result) };
  }
}

/** @param {Change[]} changes */
export function netChanges(changes) {
  /** @type {Map<number, number>} */
  const totals = new Map();
  for (const [slot, beads] of changes) totals.set(slot, (totals.get(slot) ?? 0) + beads);
  return totals;
}
