// play.html's room: it answers the page's taps itself, as web/app.py and web/room.py do for the served page.

/** @import {Data} from "./types.js" */
/** @import {Answer, Link, Press} from "../static/page.js" */
import { send, start } from "../static/page.js";
import { logText, readLog } from "./log.js";
import { Views } from "./screen.js";
import { Store } from "./store.js";
import { BadRow, MOST_ROWS, Table, newMemo, token } from "./table.js";

const MOST_LETTERS = 60;
const MOST_BYTES = 10_000_000;

/** @type {Data} */
const data = JSON.parse(document.querySelector("#kit")?.textContent ?? "");
const { machine } = data;
const views = new Views(data, document.documentElement.lang);
const store = new Store(machine.code);
/** @type {Map<number, Table>} */
const tables = new Map();
/** @type {Record<string, (facts: object) => string>} */
let pages;
let current = 0; // the table on the screen; 0 is the first page
let wallShown = "";

const say = views.says.text.bind(views.says);
const below = (/** @type {number} */ count) => Math.floor(Math.random() * count);
const tidy = (typed = "") => typed.replace(/[\p{C}\s]+/gu, " ").trim().slice(0, MOST_LETTERS).trim();
const freeNumber = () => 1 + Math.max(0, ...tables.keys(), ...store.numbers());
const warnings = () => (store.works && !store.unkept.size ? [] : [say("offline.not-kept")]);

/** @type {(name: string, own?: Table) => boolean} */
const isTaken = (name, own) => [...tables.values()].some((each) => each !== own && each.memo.name.toLowerCase() === name.toLowerCase());

/** Takes in what other tabs have done. Returns what is wrong with any table that cannot be read. */
function refresh() {
  const faults = [];
  for (const number of new Set([...tables.keys(), ...store.numbers()])) {
    if (store.unkept.has(number) || (tables.has(number) && !store.isStale(number))) continue;
    tables.delete(number);
    try {
      if (store.read(`${number}`)) tables.set(number, new Table(machine, ...store.load(number), below));
    } catch {
      faults.push(say("offline.damaged", { number }));
    }
  }
  return faults;
}

/** @param {Table} table */
function add(table) {
  const number = freeNumber();
  table.memo.name ||= say("table.name", { number });
  tables.set(number, table);
  store.save(number, table);
  return number;
}

/** @param {Press} press @returns {Answer} */
function load({ fields: { name: file }, file: text = "" }) {
  const tooLarge = { error: say("offline.too-large", { file, most: MOST_ROWS }) };
  if (text.length > MOST_BYTES) return tooLarge;
  const found = readLog(machine, text);
  const rows = found.map(([, row]) => row);
  const other = rows.find((row) => row.kit && row.kit.toUpperCase() !== machine.code)?.kit;
  const sources = [...new Set(rows.map((row) => row.source || "real"))].join();
  if (!rows.length) return { error: say("offline.no-log", { file }) };
  if (rows.length > MOST_ROWS) return tooLarge;
  if (other) return { error: say("offline.other-kit", { file, other, code: machine.code }) };
  if (sources !== "real" && sources !== "virtual") return { error: say("offline.mixed", { file }) };
  const name = tidy(file.replace(/\.[^.]*$/, ""));
  try {
    return { go: `${add(new Table(machine, newMemo(isTaken(name) ? "" : name, sources === "virtual"), rows, below))}` };
  } catch (error) {
    if (!(error instanceof BadRow)) throw error;
    return { error: say("offline.bad-row", { file, row: found[error.index][0] }) };
  }
}

/** @param {Press} [press] @returns {Answer} */
function home(press) {
  const notices = [...warnings(), ...refresh()];
  const name = tidy(press?.fields.name);
  if (press?.action === "load") return load(press);
  if (press && isTaken(name)) return { error: say("offline.taken", { name }) };
  if (press) return { go: `${add(new Table(machine, newMemo(name, press.action === "virtual"), [], below))}` };
  const listed = [...tables].sort(([one], [other]) => one - other).map(([number, table]) => views.table(table, number));
  return { version: token(), html: pages["home.html"]({ ...views.globals, notices, tables: listed }) };
}

/** @param {Table} table */
function download({ memo, rows }) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([logText(machine, rows)], { type: "text/csv" }));
  anchor.download = `${memo.name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "log"}.csv`;
  anchor.click();
}

/** Another tab has changed this table, so the two go their own ways. @param {Table} table */
function fork(table) {
  tables.delete(current);
  store.unkept.delete(current);
  table.memo.name = "";
  current = add(table);
  history.replaceState(null, "", `#${current}`);
  return say("offline.forked", { number: current });
}

/** @param {Table} table @param {Press} press */
function act(table, { action, value, fields }) {
  const [{ memo }, name] = [table, tidy(fields.name)];
  table.act(action, value, fields);
  if (action === "download") download(table);
  else if (action === "names" && isTaken(name, table)) table.notices.push(["offline.taken", { name }]);
  else if (action === "names") {
    [memo.name, memo.player] = [name || memo.name, tidy(fields.player)];
    table.notices.push(["table.named", {}]);
  }
}

/** @param {Table} table @param {string} query @param {Press} [press] @returns {Answer} */
function atTable(table, query, press) {
  const notices = press && press.action !== "download" && store.isStale(current) ? [fork(table)] : [];
  if (press?.action === "remove" || press?.action === "switch") {
    store.remove(current);
    tables.delete(current);
    return { go: press.action === "remove" ? "" : `${add(new Table(machine, newMemo(table.memo.name, !table.memo.virtual), [], below))}` };
  }
  if (press) act(table, press);
  if (press && press.action !== "download") store.save(current, table);
  const asked = new URLSearchParams(query);
  const [page, box] = [Number(asked.get("boxes")) || 1, machine.numbers.indexOf(Number(asked.get("recount") ?? -1))];
  const wall = views.wall(table, page);
  const [wallNow, wallBefore] = [JSON.stringify(wall), wallShown];
  wallShown = wallNow;
  const html = pages["table.html"]({
    ...views.globals,
    table: views.table(table, current),
    screen: views.screen(table),
    wall: wallNow === wallBefore ? null : wall, // it is most of the page
    curve: views.curve(table),
    recount: box < 0 ? null : views.boxes(table, [box])[0],
    back: `?boxes=${page}`,
    notices: [...warnings(), ...notices, ...table.notices.map(([key, facts]) => say(key, facts))],
  });
  return { version: token(), html };
}

/** @type {Link} */
const link = {
  takesText: true,
  polls: false,
  query: "",
  note() {},
  go: (place) => (place === `${current}` ? open() : location.assign(`#${place}`)),
  async ask(query, _, press) {
    const table = tables.get(current);
    return table ? atTable(table, query, press) : home(press);
  },
};

/** Shows the page that the address names. */
function open() {
  refresh();
  const wanted = Number(location.hash.slice(1));
  [current, wallShown] = [tables.has(wanted) ? wanted : 0, ""];
  document.body.className = current ? "page-table" : "page-home";
  document.querySelector("main")?.replaceChildren();
  scrollTo(0, 0);
  send("");
}

/** @param {typeof pages} compiled */
export function begin(compiled) {
  pages = compiled;
  start(link);
  addEventListener("hashchange", open);
  addEventListener("beforeunload", (event) => {
    if ([...store.unkept].some((number) => tables.get(number)?.rows.length)) event.preventDefault();
  });
  open();
}
