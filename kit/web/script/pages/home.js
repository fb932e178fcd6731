// The first page: the tables, a way to start one, and the rules.

/** @import {Page, Place, Press, RoomState, Store, Summary, Upload} from "../types.js" */
import { ask, data, isServed, machine } from "../kit.js";
import { isListOfCalls, readCalls } from "../stores/calls-file.js";
import { label } from "../views/board.js";
import { html } from "../views/html.js";
import { button, fileButton, notice, qrCode, scoreLine, tableName, worstCaseLine } from "../views/parts.js";
import { t, tFor } from "../views/text.js";
import { startClass } from "./new-class.js";
import { unlessSame } from "./watching.js";

const REAL = { virtual: false };

/** @type {(action: string, kind: string, title: unknown, note: unknown) => unknown} */
const choice = (action, kind, title, note) =>
  html`<button type="button" class="choice ${kind}" id="${action}" data-action="${action}"><b>${title}</b> <span>${note}</span></button>`;

/** @implements {Page} */
export class HomePage {
  /** @param {Store} store @param {RoomState} room */
  constructor(store, room) {
    this.store = store;
    this.room = room;
    /** A file whose letters can be read in several ways. @type {{file: Upload, readings: string[]} | null} */
    this.unclear = null;
    this.teams = 0; // that the latest file was split into
  }

  /** @param {Store} store */
  static async open(store) {
    return new HomePage(store, await store.room());
  }

  title() {
    return "";
  }

  read() {
    return unlessSame(() => this.store.room(), () => this.room);
  }

  /** @param {RoomState} room */
  async take(room) {
    this.room = room;
  }

  /** @param {Press} press @returns {Promise<Place | void>} */
  async act({ action, value, fields, file }) {
    const { store, unclear } = this;
    [this.unclear, this.teams] = [null, 0];
    if (action === "real" || action === "virtual") return { page: "table", number: await store.add(fields.name, action === "virtual") };
    if (action === "load" && file) return this.load(file);
    if (action === "reading" && unclear) return this.load({ ...unclear.file, reading: Number(value) });
    if (action === "other") store.downloadOther(value);
    if (action === "address") this.room = await ask("address", { address: value });
  }

  /** @param {Upload} file @returns {Promise<Place | void>} */
  async load(file) {
    if (machine.learning.shared && isListOfCalls(file)) return startClass(this.store, readCalls(file), true);
    const { tables, readings } = await this.store.load(file);
    if (tables.length === 1) return { page: "table", number: tables[0] };
    [this.unclear, this.teams] = [tables.length ? null : { file, readings }, tables.length];
    this.room = await this.store.room();
  }

  boxes() {
    return machine.boxes.slice(0, 3);
  }

  view() {
    return html`
      <section id="welcome">
        <div>
          <h1>${data.name}</h1>
          <p class="lead">${data.about}</p>
          <p class="quiet">${t("home.size", { boxes: machine.boxes.length, code: machine.code })}${isServed && html` · <a href="/paper">${t("page.print")}</a>`}</p>
        </div>
        <div class="shelf" aria-hidden="true">${this.boxes().map((box) => label(box))}</div>
      </section>
      ${machine.learning.shared && this.classes()}
      ${this.start()}
      ${this.tables()}
      ${this.join()}
      <section id="rules" class="card">
        <h2>${t("home.rules")}</h2>
        <div class="rules">
          <div>${data.rules.map((text) => html`<p>${text}</p>`)}</div>
          <div><h3>${t("home.learns")}</h3><p>${t("home.learns.how")}</p>${data.learning.map((text) => html`<p>${text}</p>`)}</div>
        </div>
      </section>`;
  }

  classes() {
    const { store, room } = this;
    const hidesOne = isServed && room.tables.some((table) => table.virtual); // whose class the teacher's page may be showing
    const links = room.classes.map(({ number, name }) =>
      html`<a class="button" href="${store.link({ page: "class", number })}"><bdi>${name || t("teach.class", { number })}</bdi></a>`);
    return html`
      <section id="classes">
        <a id="teach" class="button choice teacher" href="${store.link({ page: "class" })}"><b>${t("teach.title")}</b> <span>${t("teach.note")}</span></a>
        ${links.length > (hidesOne ? 0 : 1) && html`<p class="links">${links}</p>`}
      </section>`;
  }

  start() {
    const { unclear } = this;
    return html`
      <form id="start" class="card">
        <h2>${t("home.start")}</h2>
        <label>${t("home.name")} <span class="quiet">${t("home.optional")}</span>
          <input name="name" maxlength="${data.most.letters}" autocomplete="off" placeholder="${t("home.example")}" data-next="real"></label>
        ${choice("real", "", tFor(REAL, "home.real"), t("home.real.note"))}
        ${choice("virtual", "other", t("home.virtual"), t("home.virtual.note"))}
        ${fileButton("load", t("home.load"))}
        ${unclear && html`
          <div id="readings">${notice(t("offline.which-letters", { file: unclear.file.name }))}
            <p class="links">${unclear.readings.map((sample, value) => button("reading", html`<bdi>${sample}</bdi>`, { value }))}</p></div>`}
      </form>`;
  }

  /** @param {Summary} table */
  card(table) {
    const { number, lost, log, standing, pending } = table;
    return html`
      <li><a class="card table" id="table-${number}" href="${this.store.link({ page: "table", number })}">
        <h3>${tableName(table)}</h3>
        ${lost ? notice(t("table.lost", { log, games: lost })) : [scoreLine(standing.score), worstCaseLine(standing)]}
        ${Boolean(pending) && html`<p class="quiet">${t("offline.pending", { count: pending })}</p>`}
      </a></li>`;
  }

  tables() {
    const { tables, notices, others, canReport } = this.room;
    const [open, closed] = [false, true].map((isClosed) => tables.filter((table) => table.closed === isClosed));
    const putAway = closed.map(({ number, name }, index) =>
      html`${index > 0 && ", "}<a href="${this.store.link({ page: "table", number })}"><bdi>${name}</bdi></a>`);
    return html`
      <section id="tables">
        <h2>${t("page.tables")}</h2>
        ${notices.map((text) => notice(text))}
        ${this.teams > 0 && notice(t("home.teams", { count: this.teams }))}
        <ul id="open-tables" class="tables">
          ${open.length ? open.map((table) => this.card(table)) : html`<li class="nobody">${t(isServed ? "home.nobody" : "offline.nobody")}</li>`}
        </ul>
        ${open.length > 0 && html`<p class="quiet">${t("score.explained")}</p>`}
        ${canReport && html`<p><a class="button" href="/report.pdf">${t("home.report")}</a></p>`}
        ${closed.length > 0 && html`<p class="quiet">${t("home.closed")} ${putAway}</p>`}
        ${others.length > 0 && html`
          <div id="others"><h3>${t("home.others")}</h3><p class="quiet">${t("home.others.note")}</p>
            <p class="links">${others.map(({ code, name, key }) => button("other", t("page.caption", { what: name, code }), { value: key }))}</p></div>`}
      </section>`;
  }

  join() {
    const { join } = this.room;
    return join && html`
      <section id="join" class="card">
        ${qrCode(join)}
        <div>
          <h2>${t("home.join")}</h2>
          <p>${t("home.join.note")}</p>
          <p class="quiet">${join.url}</p>
          ${join.others.length > 0 && html`<p class="links">${t("home.join.others")} ${join.others.map((value) => button("address", value, { value }))}</p>`}
        </div>
      </section>`;
  }
}
