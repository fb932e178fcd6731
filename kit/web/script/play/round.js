// One game of a kit, a move at a time: the twin of machine/round.py and machine/repeats.py.

/** @import {Below, Change} from "../types.js" */
/** @import {Edge, Machine, Position} from "./machine.js" */
import { apply, sum } from "./lists.js";
import { BY_BEAD, BY_REPLY, LATER, inside, learn, refill, repair, slipShown } from "./rules.js";

export const ACTIONS = ["over", "opponent", "box", "opening", "winning", "forced", "blocking", "hopeless", "luck"];
export const OVER = 0;
export const OPPONENT = 1;
export const BOX = 2;
export const LUCK = 8;
export const WIN = 0;
export const DRAW = 1;
export const LOSS = 2;

/** @typedef {{position: Position, action: number, edge: Edge | null, slot: number | null}} Step */

/** It changes the `contents` that it is given, by refills and by `finish`. */
export class Round {
  /** @param {Machine} machine @param {number[]} contents @param {number} starter */
  constructor(machine, contents, starter) {
    this.machine = machine;
    this.contents = contents;
    this.starter = starter % machine.starts.length;
    this.position = machine.positions[machine.starts[this.starter]];
    /** @type {Step[]} */
    this.steps = [];
    /** @type {number[]} */
    this.drawn = [];
    /** @type {Change[]} */
    this.refills = [];
    /** @type {number | null} */
    this.result = null;
    /** The bead by which its defeat shows that somebody slipped. @type {number | null} */
    this.slip = null;
    /** Whether this position's box was, so that the machine plays on by luck. */
    this.foundEmpty = false;
    /** The beads that led to such a box. @type {Set<number>} */
    this.deadEnds = new Set();
    /** The boxes of this game, and the turns without a box since the last of them. */
    this.met = { boxes: new Set(), turns: new Set() };
    this.arrive();
  }

  get action() {
    return this.result !== null ? OVER : this.foundEmpty ? LUCK : this.position.action;
  }

  /** The one to shake now. */
  get box() {
    return this.action === BOX ? this.machine.boxes[this.position.box] : null;
  }

  get inside() {
    return this.box ? inside(this.contents, this.box, this.drawn) : [];
  }

  get moveNames() {
    return this.steps.map(({ edge }) => (edge ? this.machine.moves[edge.move] : "resign"));
  }

  /** Null resigns, and undefined is no legal move. @param {string} name */
  edgeNamed(name) {
    return name === "resign" ? null : this.position.edges.find((edge) => this.machine.moves[edge.move] === name);
  }

  /** False if the box has no bead to give, even after any refill. */
  openBox() {
    const added = this.box ? refill(this.machine, this.contents, this.box, this.drawn) : [];
    apply(this.contents, added);
    this.refills.push(...added);
    return sum(this.inside) > 0;
  }

  /** The open box has no bead to give. */
  findEmpty() {
    this.foundEmpty = this.machine.learning.playsOn && !this.box?.isRefilled;
    if (!this.foundEmpty) this.play(null);
  }

  /** Plays the move that needs no box. In a hopeless position it resigns. */
  playFixedMove() {
    this.play(this.position.edges[0] ?? null);
  }

  /** The move that luck chooses. @param {Below} below */
  luckyEdge(below) {
    const { edges } = this.position;
    const order = (/** @type {Edge} */ edge) => (this.foundEmpty ? edge.slot : this.machine.positions[edge.child].alike);
    const choices = edges.filter((edge) => edge.marked || !this.foundEmpty).sort((one, other) => order(one) - order(other));
    return choices[below(choices.length)];
  }

  /** Plays the move that a bead of the open box stands for. @param {number} slot */
  playBead(slot) {
    this.play(this.position.edges.find((edge) => edge.marked && edge.slot === slot) ?? null, slot);
  }

  /** Without an edge, the side to move resigns. @param {Edge | null} edge @param {number | null} slot */
  play(edge, slot = null) {
    const { machine, position, action } = this;
    this.steps.push({ position, action, edge, slot });
    for (const before of this.foundEmpty ? this.drawn.slice(-1) : []) this.deadEnds.add(before);
    this.foundEmpty = false;
    if (slot !== null) this.drawn.push(slot);
    if (edge === null) this.result = action === OPPONENT ? WIN : LOSS;
    else {
      this.position = machine.positions[edge.child];
      if (this.action === OVER) this.result = this.position.result;
      else if (this.repeatsAt(this.position)) this.result = DRAW;
      else this.arrive();
    }
    if (this.result === LOSS) this.slip = slipShown(machine, this.contents, this.drawn);
  }

  /** Whether this bead's box was repaired or spared. @param {number} slot */
  isStarred(slot) {
    const { learning, slots } = this.machine;
    const repaired = !learning.refills && this.refills.some(([added]) => slots[added].box === slots[slot].box);
    return repaired || slot === this.slip;
  }

  /** @param {Position} position */
  repeatsAt({ action, alike }) {
    const { machine, met } = this;
    return machine.repeats && (action === BOX ? met.boxes.has(alike) : [OPPONENT, LUCK].includes(action) && met.turns.has(alike));
  }

  arrive() {
    const { action, alike } = this.position;
    if (action === BOX) this.met = { boxes: this.met.boxes.add(alike), turns: new Set() };
    if ([OPPONENT, LUCK].includes(action)) this.met.turns.add(alike);
  }

  /** Applies the result to the beads, and returns what that changed. @param {boolean} lostLast the game before */
  finish(lostLast) {
    const [last, before] = this.steps.slice(-2).reverse();
    const replied = before && before.slot !== null && last.action === OPPONENT && last.edge !== null;
    const finish = last.slot !== null ? BY_BEAD : replied ? BY_REPLY : LATER;
    const { machine, contents, slip } = this;
    const later = this.drawn.slice(this.drawn.map((slot) => this.deadEnds.has(slot)).lastIndexOf(true) + 1);
    /** @type {Change[]} */
    let changes = [...this.deadEnds].map((slot) => [slot, -1]);
    changes.push(...learn(machine, contents, later, this.result ?? DRAW, finish));
    if (slip !== null) changes = lostLast ? repair(machine, contents, machine.slots[slip].box) : [];
    apply(contents, changes);
    return changes;
  }
}
