// A log's rows, and the kit that they leave. It takes only rows that tell their whole game.

/** @import {Change, Machine, Row} from "./types.js" */
import { worstCase } from "./exact.js";
import { BOX, LOSS, OPPONENT, Round, WIN, apply } from "./round.js";
import { inside, range, slotsOf, sum, tally } from "./rules.js";

const WINNERS = ["machine", "draw", "human"];
const STARTERS = ["machine", "human"];

/** @type {(text: string | undefined) => string[]} */
const listed = (text = "") => text.split(/\s+/).filter(Boolean);

/** @type {(game: Round) => Row} */
export const gameRow = (game) => ({
  winner: WINNERS[game.result ?? WIN],
  moves: game.moveNames.join(" "),
  beads: game.drawn.map((slot) => game.machine.beads[slot] + (game.isStarred(slot) ? "*" : "")).join(" "),
  ...(game.machine.starts.length > 1 && { began: STARTERS[game.starter] }),
});

/** Records all that these boxes hold. @type {(machine: Machine, contents: number[], boxes: number[]) => Row} */
export function setRow(machine, contents, boxes) {
  const slots = boxes.flatMap((box) => slotsOf(machine, box));
  return { event: "set", beads: slots.map((slot) => `${machine.beads[slot]}=${contents[slot]}`).join(" ") };
}

export class Replay {
  /** @param {Machine} machine */
  constructor(machine) {
    this.machine = machine;
    this.slots = new Map(machine.beads.map((name, slot) => [name, slot]));
    this.contents = [...machine.start];
    /** @type {{result: number, starter: number, changes: Change[], row: Row}[]} */
    this.games = [];
    /** Every change since the kit was new or reset, with the games that it had played by then. @type {[number, Change[]][]} */
    this.history = [];
    this.first = 0; // of the games since then
    this.nextNumber = 1;
  }

  get results() {
    return this.games.slice(this.first).map((game) => game.result);
  }

  get lostLast() {
    return this.games.length > this.first && this.games[this.games.length - 1].result === LOSS;
  }

  /** The side whose turn it is to begin. */
  get due() {
    return Number(this.machine.starts.length > 1 && this.games.slice(-1)[0]?.starter === 0);
  }

  /** False if the row cannot be followed. The replay is then of no more use. @param {Row} row */
  apply(row) {
    const { machine } = this;
    if (row.event === "reset") {
      [this.contents, this.history, this.first] = [[...machine.start], [], this.games.length];
      return true;
    }
    const changes = row.event === "set" ? this.recount(row) : row.event ? null : this.game(row);
    if (changes?.length) this.history.push([this.games.length - this.first, changes]);
    return changes !== null;
  }

  /** The slots that a recount settles, with their beads. @param {Row} row */
  counted(row) {
    const pairs = listed(row.beads).map((item) => item.split("="));
    const given = new Map(pairs.map(([name, count]) => [this.slots.get(name) ?? -1, /^\d+$/.test(count) ? +count : -1]));
    if ([...given].some(([slot, count]) => slot < 0 || count < 0 || count > this.machine.mostCounted)) return null;
    const slots = [...given.keys()].flatMap((slot) => slotsOf(this.machine, this.machine.slotBox[slot]));
    return new Map(slots.map((slot) => [slot, given.get(slot) ?? 0]));
  }

  /** @param {Row} row */
  recount(row) {
    const counted = this.counted(row);
    /** @type {Change[] | null} */
    const changes = counted && [...counted].map(([slot, count]) => [slot, count - this.contents[slot]]);
    apply(this.contents, changes ?? []);
    return changes;
  }

  /** @param {Row} row */
  game(row) {
    const { machine } = this;
    const game = new Round(machine, this.contents, row.began ? STARTERS.indexOf(row.began) : this.due);
    const written = listed(row.beads);
    const beads = written.map((name) => this.slots.get(name.replace(/\*$/, "")));
    if (game.starter < 0) return null;
    for (const name of listed(row.moves)) {
      const edge = name === "resign" ? null : game.edgeNamed(name);
      if (edge === undefined || game.result !== null) return null;
      if (game.action === BOX && (edge !== null || machine.refills)) game.openBox();
      const slot = edge !== null && game.action === BOX ? machine.slot[edge] : null;
      if (slot !== null && !this.contents[slot]) return null;
      if (edge === null && game.action !== OPPONENT && (game.box < 0 ? machine.fixed[game.position] >= 0 : sum(game.inside))) return null;
      game.play(edge, slot);
    }
    if (game.result === null || (row.winner && row.winner !== WINNERS[game.result])) return null;
    if (beads.length && beads.join() !== game.drawn.join()) return null;
    if (game.slip !== null && !written.includes(`${machine.beads[game.slip]}*`)) game.slip = null; // the recipe had its way
    if (written.some((name, turn) => name.endsWith("*") && !game.isStarred(game.drawn[turn]))) return null;
    const changes = [...game.refills, ...game.finish(this.lostLast)];
    this.games.push({ result: game.result, starter: game.starter, changes, row });
    this.nextNumber = (parseInt(row.game) || this.nextNumber) + 1;
    return changes;
  }

  /** The twin of history/standing.py. */
  standing() {
    const { machine, contents, results } = this;
    const worst = worstCase(machine, contents);
    const boxes = range(0, machine.numbers.length);
    const [wins, draws, losses] = range(WIN, LOSS + 1).map((result) => tally(results, result));
    const dry = boxes.filter((box) => machine.runsDry[box] && !machine.isRefilled[box] && !sum(inside(machine, contents, box)));
    return { wins, draws, losses, worst, dry, unbeatableAfter: worst ? null : this.lastBeatable() };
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
