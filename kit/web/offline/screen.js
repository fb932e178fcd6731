// What the templates show of a table: the twin of web/screen.py and web/views.py.

/** @import {Data} from "./types.js" */
/** @import {Review, Table} from "./table.js" */
import { unpacker } from "./pack.js";
import { ACTIONS } from "./round.js";
import { inside, range, slotsOf, sum, tally } from "./rules.js";
import { netChanges } from "./table.js";
import { AtMost, Catalogue, safe } from "./text.js";

const [BOXES_A_PAGE, MOST_CHANGED] = [32, 6];
const TRAINING_GAMES = [10, 100, 1000];
const OUTCOMES = ["win", "draw", "loss"];
const USUAL_OPPONENT = "explorer";
const CHART_POINTS = 200;
const BLANK = {
  last: [], story: "", advice: "", hinted: [], drawn: [], just_drawn: null, box: null, beads: [], empty: false,
  refill: false, mend: [], ticks: "", crowned: false, can_undo: false, can_hint: false, begin: "",
};

/** @type {(numbers: Iterable<number>) => number[]} */
const inOrder = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

export class Views {
  /** @param {Data} data @param {string} language */
  constructor(data, language) {
    this.data = data;
    this.machine = data.machine;
    this.unpack = unpacker(data.pack);
    this.kit = this.unpack(data.kit);
    this.says = new Catalogue(data, language);
    const label = (/** @type {number} */ number) => this.unpack(data.labels[number]);
    /** What every template may use. */
    this.globals = {
      served: false,
      kit: this.kit,
      t: this.says.html.bind(this.says),
      label,
      label_source: (/** @type {number} */ number) => `data:image/svg+xml,${encodeURIComponent(`${label(number)}`)}`,
    };
  }

  /** @param {Table} table @param {string} key @param {object} facts */
  words(table, key, facts = {}) {
    return this.says.text(this.says.variant(key, table.memo.virtual && "virtual"), facts);
  }

  /** @param {number} position */
  look(position) {
    return this.unpack(this.data.looks[position]);
  }

  /** With nothing to tap. @param {number} position */
  plain(position) {
    return { ...this.look(position).board, help: "", pieces: [], heaps: [], targets: [] };
  }

  /** @param {number | null} edge */
  moveWords(edge) {
    return this.data.moveWords[this.machine.move[edge ?? -1]];
  }

  /** @param {number} chance */
  worst(chance) {
    return this.machine.repeats && chance ? new AtMost(chance) : chance;
  }

  /** @param {Table} table @param {number} number */
  table(table, number) {
    const { memo, standing, training } = table;
    const [wins, draws, losses] = range(0, 3).map((result) => tally(training?.results ?? [], result));
    const trained = training && { who: this.data.who[training.opponent], games: training.results.length, wins, draws, losses };
    return {
      ...memo,
      number,
      link: `#${number}`,
      standing: {
        ...standing,
        worst: this.worst(standing.worst),
        gauge: (100 * standing.worst).toFixed(1),
        unbeatable_after: standing.unbeatableAfter,
        dry: standing.dry.map((box) => this.machine.numbers[box]),
      },
      games: table.replay.games.length,
      log: this.says.text("offline.kept"),
      unused: !table.rows.length,
      playing: memo.taps.length > 0,
      training: trained ? this.says.text("table.trained", trained) : "",
      training_games: TRAINING_GAMES,
    };
  }

  /** @param {Table} table */
  screen(table) {
    const { machine, says } = this;
    const { memo, round } = table;
    if (memo.review) return this.review(table, memo.review);
    const mending = memo.mending.length > 0;
    const screen = { ...BLANK, ...(mending ? this.mend(table) : round.box < 0 ? this.move(table) : this.box(table)) };
    const numbers = inOrder(table.loose.map((slot) => machine.numbers[machine.slotBox[slot]]));
    const loose = numbers.length ? says.text("mend.loose", { numbers, count: numbers.length }) : "";
    const turns = machine.starts.length > 1 && !memo.taps.length && !mending;
    return {
      ...screen,
      ...(round.steps.length && !mending && this.story(table, round.steps[round.steps.length - 1])),
      game: table.replay.nextNumber,
      advice: `${loose} ${screen.advice}`.trim(),
      drawn: round.drawn,
      can_undo: memo.taps.length > 0,
      begin: turns ? says.text(round.starter ? "game.machine-begins" : "game.human-begins") : "",
    };
  }

  /** @param {Table} table @param {Review["last"]} step */
  story(table, { position, edge }) {
    const { machine } = this;
    const action = ACTIONS[machine.action[position]];
    if (edge === null) return { story: this.says.text(`table.resigns.${action}`, { box: machine.numbers[machine.box[position]] }) };
    const [before, after] = [position, machine.child[edge]].map((each) => this.look(each).cells);
    return {
      story: this.words(table, `table.step.${action}`, { move: this.moveWords(edge) }),
      last: range(0, before.length).filter((square) => before[square] !== after[square]),
    };
  }

  /** @param {Table} table */
  move(table) {
    const { machine, says } = this;
    const { hint, round } = table;
    const [edges, slot] = [hint?.edges ?? [], round.steps[round.steps.length - 1]?.slot ?? null];
    const facts = { moves: edges.map((edge) => this.moveWords(edge)), chance: this.worst(hint?.chance ?? 0) };
    const advice = hint ? [says.text(edges.length ? "table.hint" : "table.no-hint", facts)] : [];
    if (slot !== null && table.game.corrected.has(machine.slotBox[slot])) advice.push(says.text("table.corrected"));
    return {
      phase: "move",
      title: this.words(table, "table.move"),
      board: this.look(round.position).board,
      can_hint: true,
      hinted: edges.map((edge) => machine.moves[machine.move[edge]]),
      just_drawn: slot,
      advice: advice.join(" "),
    };
  }

  /** @param {Table} table */
  box(table) {
    const { machine, says } = this;
    const { round } = table;
    const [box, counts] = [machine.numbers[round.box], round.inside];
    const [empty, refill] = [!sum(counts), table.game.refilled];
    const refillKey = says.variant("table.refill", machine.shared && !table.memo.virtual && "class");
    return {
      phase: "box",
      title: says.text("table.shake", { box }),
      board: this.look(round.position).beads,
      box,
      empty,
      refill,
      advice: empty || refill ? this.words(table, empty ? "table.empty" : refillKey, { box }) : "",
      beads: slotsOf(machine, round.box).map((slot, index) => ({
        slot,
        count: counts[index],
        move: this.moveWords(round.edgeFor(slot)),
        confirm: counts[index] ? "" : says.text("game.confirm-gone", { box, colour: this.kit.slots[slot].words }),
      })),
    };
  }

  /** @param {Table} table */
  mend({ machine, memo, round, rows }) {
    const mend = inOrder(memo.mending.map((slot) => machine.slotBox[slot])).map((box) => {
      const counts = inside(machine, round.contents, box, round.drawn);
      const beads = counts.map((count, index) => ({ slot: machine.firstSlot[box] + index, count, move: "" }));
      return { number: machine.numbers[box], beads: beads.filter((each) => each.count) };
    });
    const ticks = `mend-${rows.length}-${memo.taps.length}-${Date.parse(rows[rows.length - 1]?.time) || 0}`;
    return { phase: "mend", title: this.says.text("mend.title"), board: this.plain(round.position), mend, ticks };
  }

  /** @param {Table} table @param {Review} review */
  review(table, { game, result, last, drawn, changes, counted, crowned, slip = null, token }) {
    const { machine } = this;
    const [totals, { virtual }] = [netChanges(changes), table.memo];
    const position = last.edge === null ? last.position : machine.child[last.edge];
    const slots = [...new Set([...drawn, ...totals.keys()])].filter((slot) => !counted.includes(machine.slotBox[slot]));
    const beads = slots.map((slot) => {
      const [change, out] = [totals.get(slot) ?? 0, drawn.includes(slot)];
      const what = !virtual && out && change === -1 ? "that-one" : change > 0 ? "add" : change ? "take" : "none";
      return { slot, change, size: Math.abs(change), job: `job.${virtual ? "virtual" : out ? "out" : "in"}.${what}` };
    });
    const why = slip === null ? "" : this.says.text(changes.length ? "table.slip.again" : "table.slip", { box: machine.numbers[machine.slotBox[slip]] });
    return {
      ...BLANK,
      ...this.story(table, last),
      phase: "review",
      game,
      title: this.says.text(`outcome.${OUTCOMES[result]}`),
      board: this.plain(position),
      advice: `${last.edge === null ? "" : this.look(position).ending} ${why}`.trim(),
      just_drawn: last.edge !== null && machine.box[last.position] >= 0 ? drawn[drawn.length - 1] : null,
      beads,
      drawn,
      crowned,
      ticks: token,
      can_undo: true,
    };
  }

  /** @param {Table} table @param {number[]} boxes */
  boxes(table, boxes) {
    const totals = netChanges(table.lately);
    return boxes.map((box) => {
      const beads = slotsOf(this.machine, box).map((slot) => ({ slot, count: table.contents[slot], change: totals.get(slot) ?? 0 }));
      return { number: this.machine.numbers[box], beads, changed: beads.some((each) => each.change) };
    });
  }

  /** @param {Table} table @param {number} wanted */
  wall(table, wanted) {
    const { numbers, slotBox } = this.machine;
    const pages = Math.ceil(numbers.length / BOXES_A_PAGE);
    const page = Math.min(Math.max(wanted, 1), pages);
    const changed = inOrder([...netChanges(table.lately)].flatMap(([slot, beads]) => (beads ? [slotBox[slot]] : [])));
    const near = inOrder([1, page - 15, ...range(page - 5, page + 6), page + 15, pages]);
    return {
      changed: this.boxes(table, pages > 1 ? changed.slice(0, MOST_CHANGED) : []),
      boxes: this.boxes(table, range((page - 1) * BOXES_A_PAGE, Math.min(page * BOXES_A_PAGE, numbers.length))),
      page,
      pages: near.filter((each) => pages > 1 && each >= 1 && each <= pages).map((each) => [each, numbers[(each - 1) * BOXES_A_PAGE]]),
    };
  }

  /** The score, over the band of the program that has played most of its games, or else of the guide. @param {Table} table */
  curve({ memo, replay }) {
    const { charts, scores } = this.data;
    const { results } = replay;
    const played = (/** @type {string} */ name) => replay.games.filter(({ row }) => row.player === `${name} (simulated)`).length;
    const trainer = Object.keys(charts).find((name) => 2 * played(name) > replay.games.length);
    const all = this.unpack(charts[memo.virtual ? (trainer ?? USUAL_OPPONENT) : "real"]);
    const { games, before, corners, after } = all.find((/** @type {any} */ each) => each.games >= results.length) ?? all[all.length - 1];
    const [[left, bottom, right, top], low, high] = [corners, games * Math.min(...scores), games * Math.max(...scores)];
    const [last, every] = [Math.min(games, results.length), Math.ceil(games / CHART_POINTS)];
    let score = 0;
    const points = range(0, last + 1).flatMap((game) => {
      score += game ? scores[results[game - 1]] : 0;
      const at = [left + ((right - left) * game) / games, bottom + ((top - bottom) * (score - low)) / (high - low)];
      return game % every && game < last ? [] : [at.map((length) => length.toFixed(2)).join()];
    });
    return safe(`${before}${points.join(" ")}${after}`);
  }
}
