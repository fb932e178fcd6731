// The rows that this page has written, and the kit that they leave. Only Python replays a log with gaps or faults.

/** @import {Change, Row, Standing} from "../types.js" */
/** @import {Machine} from "../play/machine.js" */
import { worstCase } from "../play/exact.js";
import { apply, lastOf, sum, tally } from "../play/lists.js";
import { DRAW, LOSS, OPPONENT, Round, WIN } from "../play/round.js";
import { STARTERS, WINNERS } from "../play/rows.js";
import { inside } from "../play/rules.js";

/** @type {(text: string | undefined) => string[]} */
const listed = (text = "") => text.split(/\s+/).filter(Boolean);

export class Replay {
  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.contents = [...machine.start];
    /** @type {{result: number, starter: number, drawn: number[], changes: Change[], row: Row}[]} */
    this.games = [];
    /** Every change since the kit was new or reset, with the games that it had played by then. @type {[number, Change[]][]} */
    this.history = [];
    this.first = 0; // of the games since then
    this.next = 1;
  }

  get results() {
    return this.games.slice(this.first).map((game) => game.result);
  }

  get lostLast() {
    return this.games.length > this.first && lastOf(this.games)?.result === LOSS;
  }

  /** The side whose turn it is to begin. */
  get due() {
    return Number(this.machine.starts.length > 1 && lastOf(this.games)?.starter === 0);
  }

  /** False if the row cannot be followed. The replay is then of no more use. @param {Row} row */
  apply(row) {
    if (row.event === "reset") {
      [this.contents, this.history, this.first] = [[...this.machine.start], [], this.games.length];
      return true;
    }
    if (row.event && row.event !== "set") return false;
    const changes = row.event ? this.recount(row) : this.game(row);
    if (changes?.length) this.history.push([this.games.length - this.first, changes]);
    return changes !== null;
  }

  /** The slots that a recount settles, with their beads. @param {Row} row */
  counted(row) {
    const pairs = listed(row.beads).map((item) => item.split("="));
    const given = new Map(pairs.map(([name, count]) => [this.machine.slotNamed.get(name) ?? -1, count]));
    if ([...given].some(([slot, count]) => slot < 0 || !/^(\d{1,6}|1000000)$/.test(count))) return null;
    const slots = this.machine.boxesOf(given.keys()).flatMap((box) => box.slots);
    return new Map(slots.map((slot) => [slot, Number(given.get(slot) ?? 0)]));
  }

  /** @param {Row} row */
  recount(row) {
    const counted = this.counted(row);
    /** @type {Change[] | null} */
    const changes = counted && [...counted].map(([slot, count]) => [slot, count - this.contents[slot]]);
    apply(this.contents, changes ?? []);
    return changes;
  }

  /** Null if this kit cannot have played these moves. @param {Row} row */
  played(row) {
    const starter = row.began ? STARTERS.indexOf(row.began) : this.due;
    const round = new Round(this.machine, this.contents, Math.max(0, starter));
    for (const name of listed(row.moves)) {
      const edge = round.edgeNamed(name);
      if (edge === undefined || round.result !== null) return null;
      if (edge || this.machine.learning.refills) round.openBox();
      if (edge && round.box && this.machine.learning.playsOn && !sum(round.inside)) round.findEmpty();
      const slot = edge && round.box ? edge.slot : null;
      const mayResign = round.action === OPPONENT || !(round.box ? sum(round.inside) : round.position.edges.length);
      if (edge ? slot !== null && !this.contents[slot] : !mayResign) return null;
      round.play(edge, slot);
    }
    return starter < 0 ? null : round;
  }

  /** @param {Row} row */
  game(row) {
    const [{ slots, slotNamed }, round, written] = [this.machine, this.played(row), listed(row.beads)];
    if (!round || round.result === null || (row.winner && row.winner !== WINNERS[round.result])) return null;
    const { result, starter, drawn } = round;
    if (written.length && written.map((name) => slotNamed.get(name.replace(/\*$/, ""))).join() !== drawn.join()) return null;
    if (round.slip !== null && !written.includes(`${slots[round.slip].name}*`)) round.slip = null; // the recipe had its way
    if (written.some((name, turn) => name.endsWith("*") && !round.isStarred(drawn[turn]))) return null;
    const changes = [...round.refills, ...round.finish(this.lostLast)];
    this.games.push({ result, starter, drawn, changes, row });
    this.next = (parseInt(row.game) || this.next) + 1;
    return changes;
  }

  /** The twin of history/standing.py. @returns {Standing} */
  standing() {
    const { machine, contents, results } = this;
    const worst = worstCase(machine, contents);
    const dry = machine.boxes.filter((box) => box.runsDry && !box.isRefilled && !sum(inside(contents, box)));
    const score = [WIN, DRAW, LOSS].map((result) => tally(results, result));
    return { score, worst, dry: dry.map((box) => box.number), unbeatableAfter: worst ? null : this.lastBeatable() };
  }

  lastBeatable() {
    const contents = [...this.contents];
    for (const [games, changes] of [...this.history].reverse()) {
      const there = () => changes.map(([slot]) => contents[slot] > 0).join();
      const after = there();
      apply(contents, changes, -1);
      if (there() !== after && worstCase(this.machine, contents)) return games;
    }
    return 0;
  }
}
