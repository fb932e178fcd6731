// The store of `matchbox serve`, whose addresses are in web/api.py.

/** @import {ClassMemo, ClassState, Edit, Memo, Place, Store, TableState, Upload} from "../types.js" */
import { ask, machine } from "../kit.js";
import { downloadCalls } from "./calls-file.js";

/** @param {Uint8Array} bytes */
const base64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** @param {string} path */
function downloadFrom(path) {
  Object.assign(document.createElement("a"), { href: path, download: "" }).click();
}

/** @implements {Store} */
export class ServedStore {
  /** @returns {Place} */
  place() {
    const [, table, rest] = /^(?:\/tables\/(\d+))?\/?(.*)$/.exec(location.pathname) ?? [];
    const number = Number(table ?? new URLSearchParams(location.search).get("class")) || undefined;
    if (rest === "projector") return { page: machine.learning.shared ? "class" : "projector", number };
    return { page: rest === "display" ? "display" : table ? "table" : "home", number };
  }

  /** @param {Place} place */
  link({ page, number }) {
    const table = number ? `/tables/${number}` : "";
    const projector = `/projector${number ? `?class=${number}` : ""}`;
    return { home: "/", table, display: `${table}/display`, projector, class: projector }[page];
  }

  room() {
    return ask("room");
  }

  /** @param {string} name @param {boolean} virtual */
  add(name, virtual) {
    return ask("tables", { name, virtual });
  }

  /** @param {Upload} file @param {number} [table] */
  async load({ name, bytes }, table) {
    return { tables: await ask("logs", { name, file: base64(bytes), table }), readings: [] };
  }

  /** @param {number} number */
  table(number, seen = "") {
    return ask(`tables/${number}?seen=${seen}`);
  }

  /** @param {TableState} seen @param {Memo} memo @param {Edit} [edit] */
  commit({ number, version }, memo, edit) {
    return ask(`tables/${number}`, { version, memo, edit });
  }

  /** @param {TableState} seen */
  hint({ number, version }) {
    return ask(`tables/${number}/hint`, { version });
  }

  /** @param {TableState} seen */
  switchKind({ number, version }) {
    return ask(`tables/${number}/switch`, { version });
  }

  /** @param {TableState} seen */
  remove({ number, version }) {
    return ask(`tables/${number}/remove`, { version });
  }

  /** @param {number} number */
  downloadLog(number) {
    downloadFrom(`/tables/${number}/log.csv`);
  }

  /** @param {string} key */
  downloadOther(key) {
    downloadFrom(`/others/${key}`);
  }

  /** @param {number} [number] */
  sharedClass(number) {
    return ask(`class?number=${number ?? ""}`);
  }

  /** @param {ClassState} seen @param {ClassMemo} memo */
  commitClass({ number, virtual, version }, memo) {
    return ask("class", { number, virtual, version, memo });
  }

  /** @param {ClassMemo} memo */
  addClass(memo) {
    return ask("classes", memo);
  }

  /** @param {ClassState} seen */
  downloadCalls(seen) {
    downloadCalls(machine.code, seen);
  }
}
