// play.html's store: the browser's own storage, which its other tabs share.

/** @import {ClassMemo, ClassState, Edit, Memo, Place, Store, TableState, Upload} from "../types.js" */
/** @import {Round} from "../play/round.js" */
/** @import {Part} from "./log-file.js" */
import { data, machine, words } from "../kit.js";
import { inOrder, lastOf } from "../play/lists.js";
import { hintFor } from "../play/training.js";
import { downloadCalls } from "./calls-file.js";
import { download, readingsOf } from "./csv.js";
import { Gone, Refusal, Stale } from "./faults.js";
import { Keeper, tried } from "./keeper.js";
import { KeptClass } from "./kept-class.js";
import { KeptTable, newMemo, parseMemo, replayOf } from "./kept-table.js";
import { logText, readLog } from "./log-file.js";

const tidy = (/** @type {string} */ typed) => typed.replace(/[\p{C}\s]+/gu, " ").trim().slice(0, data.most.letters).trim();
/** The first few words in which two readings of a file can differ. @param {string} text */
const sampleOf = (text) => [...new Set(text.split(/[\s,;"]+/).filter((word) => /[^ -~]/.test(word)))].slice(0, 3).join(", ");

/** Whether its games are virtual. Throws unless a table can carry on from it. @type {(file: string, part: Part) => boolean} */
function checked(file, { rows, lines }) {
  const other = rows.find((row) => row.kit && row.kit.toUpperCase() !== machine.code)?.kit;
  if (other) throw new Refusal(words("offline.other-kit", { file, other, code: machine.code }));
  const sources = [...new Set(rows.map((row) => row.source || "real"))].join();
  if (sources !== "real" && sources !== "virtual") throw new Refusal(words("offline.mixed", { file }));
  const [, bad] = replayOf(rows);
  if (bad >= 0) throw new Refusal(words("offline.bad-row", { file, row: lines[bad] }));
  return sources === "virtual";
}

/** @implements {Store} */
export class BrowserStore {
  constructor() {
    this.keeper = new Keeper();
    /** @type {Map<number, KeptTable>} */
    this.opened = new Map();
    addEventListener("beforeunload", (event) => {
      if ([...this.tables().sound, ...this.classes()].some((each) => each.pending)) event.preventDefault();
    });
  }

  /** @returns {Place} */
  place() {
    const [, isClass, digits] = /^#(class-?)?(\d*)$/.exec(location.hash) ?? [];
    const number = Number(digits) || undefined;
    return { page: isClass && machine.learning.shared ? "class" : number ? "table" : "home", number };
  }

  /** @param {Place} place */
  link({ page, number }) {
    return page === "class" ? `#class${number ? `-${number}` : ""}` : `#${number ?? ""}`;
  }

  /** Of this kit's tables, or with "class-" of its classes. @param {string} kind */
  numbers(kind = "") {
    const own = new RegExp(`^${machine.code}/${kind}(\\d+)(/|$)`);
    return inOrder(this.keeper.keys().flatMap((key) => Number(own.exec(key)?.[1]) || []));
  }

  /** As it is stored now. @param {number} number */
  kept(number) {
    const known = this.opened.get(number);
    if (known && !known.isStale) return known;
    try {
      const table = new KeptTable(this.keeper, number);
      this.opened.set(number, table);
      return table;
    } catch {
      throw new Gone();
    }
  }

  tables() {
    const found = { sound: /** @type {KeptTable[]} */ ([]), damaged: /** @type {number[]} */ ([]) };
    for (const number of this.numbers()) {
      try {
        found.sound.push(this.kept(number));
      } catch {
        found.damaged.push(number);
      }
    }
    return found;
  }

  classes() {
    return this.numbers("class-").map((number) => new KeptClass(this.keeper, number));
  }

  /** Logs and lists of calls that no table or class of this kit can open. @param {number[]} damaged */
  others(damaged) {
    return this.keeper.keys().flatMap((key) => {
      const [, code, number] = /^([^/]+)\/(?:(\d+)\/rows|class-\d+)$/.exec(key) ?? [];
      if (!code || (code === machine.code && !damaged.includes(Number(number)))) return [];
      const kept = tried(() => JSON.parse(this.keeper.read(key) ?? ""), []);
      const memo = number ? tried(() => parseMemo(this.keeper.read(`${code}/${number}`) ?? ""), {}) : kept;
      const name = memo.name || (number ? words("table.name", { number }) : words("teach.list"));
      return (kept.calls ?? kept).length ? [{ code, name, key }] : [];
    });
  }

  async room() {
    const { sound, damaged } = this.tables();
    const notices = damaged.map((number) => words("offline.damaged", { number }));
    return {
      tables: sound.map((table) => table.state()),
      classes: this.classes().map(({ number, memo }) => ({ number, name: memo.name })),
      others: this.others(damaged),
      notices: this.keeper.works ? notices : [words("offline.not-kept"), ...notices],
      join: null,
      canReport: false,
    };
  }

  /** @param {string} name @param {number} [own] the table that may have it */
  isTaken(name, own) {
    return this.tables().sound.some(({ number, memo }) => number !== own && memo.name.toLowerCase() === name.toLowerCase());
  }

  /** @param {string} name @param {boolean} virtual @param {Part["rows"]} rows */
  create(name, virtual, rows) {
    const number = 1 + (lastOf(this.numbers()) ?? 0);
    const wanted = name || words("table.name", { number });
    KeptTable.create(this.keeper, number, newMemo(this.isTaken(wanted) ? `${wanted} (${number})` : wanted, virtual), rows);
    return number;
  }

  /** @param {string} name @param {boolean} virtual */
  async add(name, virtual) {
    if (this.isTaken(tidy(name))) throw new Refusal(words("table.taken", { name: tidy(name) }));
    return this.create(tidy(name), virtual, []);
  }

  /** @param {Upload} file */
  async load({ name, bytes, reading }) {
    const texts = readingsOf(bytes);
    const parts = readLog(name, texts[reading ?? 0] ?? "");
    const kinds = parts.map((part) => checked(name, part));
    if (texts.length > 1 && reading === undefined) return { tables: [], readings: texts.map(sampleOf) };
    const stem = name.replace(/\.[^.]*$/, "");
    return { tables: parts.map(({ team, rows }, index) => this.create(tidy(team || stem), kinds[index], rows)), readings: [] };
  }

  /** @param {number} number */
  async table(number) {
    return this.kept(number).state();
  }

  /** @param {TableState} seen */
  unchanged({ number, version }) {
    const table = this.kept(number);
    if (table.version !== version) throw new Stale();
    return table;
  }

  /** @param {TableState} seen @param {Memo} memo @param {Edit} [edit] */
  async commit(seen, memo, edit) {
    const [table, name] = [this.unchanged(seen), tidy(memo.name) || seen.name];
    if (name !== seen.name && this.isTaken(name, seen.number)) throw new Refusal(words("table.taken", { name }));
    table.commit({ ...memo, name, player: tidy(memo.player) }, edit);
    return table.state();
  }

  /** @param {TableState} _ @param {Round} round */
  async hint(_, round) {
    return hintFor(round);
  }

  /** @param {TableState} seen */
  async switchKind(seen) {
    const table = this.unchanged(seen);
    table.commit(newMemo(seen.name, !seen.virtual));
    return table.state();
  }

  /** @param {TableState} seen */
  async remove(seen) {
    this.unchanged(seen).remove();
  }

  /** @param {number} number */
  downloadLog(number) {
    const table = this.kept(number);
    download(table.memo.name, logText(table.rows));
    table.downloaded = table.rows.length;
  }

  /** @param {string} key */
  downloadOther(key) {
    const kept = JSON.parse(this.keeper.read(key) ?? "[]");
    if (Array.isArray(kept)) download(key.replace("/rows", ""), logText(kept));
    else downloadCalls(key.split("/")[0], { ...kept, groups: kept.groups ?? data.usual.groups, memo: kept });
  }

  /** @param {number} [number] */
  async sharedClass(number) {
    return new KeptClass(this.keeper, number ?? lastOf(this.numbers("class-")) ?? 1).state();
  }

  /** @param {ClassState} seen @param {ClassMemo} memo */
  async commitClass(seen, memo) {
    const kept = new KeptClass(this.keeper, seen.number);
    if (kept.version !== seen.version) throw new Stale();
    kept.memo = { ...memo, name: tidy(memo.name) };
    return kept.state();
  }

  /** @param {ClassMemo} memo @param {boolean} loaded */
  async addClass(memo, loaded) {
    const kept = new KeptClass(this.keeper, 1 + (lastOf(this.numbers("class-")) ?? 0));
    kept.memo = memo;
    if (loaded) kept.noteDownload();
  }

  /** @param {ClassState} seen */
  downloadCalls({ number }) {
    const kept = new KeptClass(this.keeper, number);
    downloadCalls(machine.code, kept.state());
    kept.noteDownload();
  }
}
