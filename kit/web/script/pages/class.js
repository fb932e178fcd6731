// The teacher's page for a class that learns as one machine: she taps each call, and it answers.

/** @import {ClassMemo, ClassState, Page, Place, Press, Store} from "../types.js" */
/** @import {Verdict} from "../play/calls.js" */
import { data, isServed, machine, words } from "../kit.js";
import { hearCalls, newClassMemo, roundsPlayed, verdictOn } from "../play/calls.js";
import { lastOf, range, sum } from "../play/lists.js";
import { readCalls } from "../stores/calls-file.js";
import { classBoxes, verdictCard } from "../views/class-boxes.js";
import { forecastWords, headline, movesChart, slipWords, winsChart } from "../views/class-progress.js";
import { html } from "../views/html.js";
import { Pager } from "../views/pager.js";
import { button, fileButton, invitation, notice, scoreLine, tableName, triumph } from "../views/parts.js";
import { beadFacts, t } from "../views/text.js";
import { startClass } from "./new-class.js";
import { unlessSame } from "./watching.js";

const BOXES_A_PAGE = 28;

/** @type {(action: string, text: unknown, value: number, limits: number[], labels: string[]) => unknown} */
const stepper = (action, text, value, [least, most], [less, more]) => html`
  <p class="stepper">
    ${button(action, "−", { id: `${action}-less`, value: value - 1, disabled: value <= least, label: t(less) })}
    <b>${text}</b>
    ${button(action, "+", { id: `${action}-more`, value: value + 1, disabled: value >= most, label: t(more) })}
  </p>`;

/** @implements {Page} */
export class ClassPage {
  /** @param {Store} store @param {number | undefined} number @param {ClassState} state */
  constructor(store, number, state) {
    this.store = store;
    this.number = number;
    this.state = state;
    this.pager = new Pager(BOXES_A_PAGE);
    /** @type {Verdict | null} */
    this.verdict = null;
    /** Whether the class became unbeatable while this page was open. */
    this.cheered = false;
  }

  /** @param {Store} store @param {number} [number] without one, the latest */
  static async open(store, number) {
    return new ClassPage(store, number, await store.sharedClass(number));
  }

  get contents() {
    return hearCalls(machine, this.state.calls).contents;
  }

  /** Until the first game, tablets need the QR code more than the class needs its chart. */
  get isGathering() {
    return Boolean(this.state.join) && !roundsPlayed(this.state) && !this.state.tables.some(({ standing }) => sum(standing.score));
  }

  title() {
    return words("teach.title");
  }

  read() {
    return unlessSame(() => this.store.sharedClass(this.number), () => this.state);
  }

  /** A call from a table is announced like one of the teacher's. @param {ClassState} state */
  async take(state) {
    const [before, { contents }] = [this.state, this];
    const same = state.number === before.number && state.virtual === before.virtual;
    const latest = lastOf(state.calls.filter(({ bead }) => !before.calls.some((call) => call.bead === bead)));
    const slot = same && latest ? machine.slotNamed.get(latest.bead) : undefined;
    if (slot !== undefined) this.verdict = { ...verdictOn(machine, contents, slot), fewer: state.toFind < before.toFind };
    else if (!same || state.calls.length < before.calls.length) this.verdict = null;
    this.cheered = same && state.unbeatableAfter !== null && (this.cheered || before.unbeatableAfter === null);
    this.state = state;
  }

  /** The number of groups that she saw is kept too, so that a tablet which joins cannot change it. @param {Partial<ClassMemo>} changes */
  async commit(changes) {
    const { memo, groups } = this.state;
    await this.take(await this.store.commitClass(this.state, { ...memo, groups, ...changes }));
  }

  /** @param {Press} press @returns {Promise<Place | void>} */
  async act({ action, value, fields, file }) {
    const { store, state } = this;
    const { memo, round } = state;
    if (["name", "print", "download"].includes(action) && fields.name !== memo.name) await this.commit({ name: fields.name });
    switch (action) {
      case "call":
        return this.call(value);
      case "uncall":
        return this.takeBack();
      case "round":
        this.verdict = null;
        return this.commit({ round: Number(value) });
      case "groups":
        return this.commit({ groups: Number(value) });
      case "won": {
        const { [round]: before, ...others } = memo.won;
        return this.commit({ won: before === Number(value) ? others : { ...others, [round]: Number(value) } });
      }
      case "page":
        this.pager.page = Number(value);
        return;
      case "print":
        setTimeout(print); // once the page has been drawn again
        return;
      case "download":
        store.downloadCalls(this.state);
        return this.take(await store.sharedClass(this.number));
      case "new-class":
      case "load":
        return startClass(store, file ? readCalls(file) : { ...newClassMemo(), groups: memo.groups }, Boolean(file));
    }
  }

  /** @param {string} bead */
  async call(bead) {
    const { memo, round, toFind } = this.state;
    const verdict = verdictOn(machine, this.contents, machine.slotNamed.get(bead) ?? 0);
    if (verdict.stands && verdict.why !== "again") await this.commit({ calls: [...memo.calls, { bead, round }] });
    this.verdict = { ...verdict, fewer: this.state.toFind < toFind };
  }

  /** The slot of the latest call that she tapped, and that stood. */
  get lastCall() {
    return machine.slotNamed.get(lastOf(this.state.memo.calls)?.bead ?? "");
  }

  async takeBack() {
    const slot = this.lastCall;
    await this.commit({ calls: this.state.memo.calls.slice(0, -1) });
    if (slot !== undefined && this.contents[slot]) this.verdict = { slot, stands: false, why: "undone" };
  }

  boxes() {
    return this.pager.boxes;
  }

  view() {
    const { state, verdict } = this;
    const { memo, groups, notices } = state;
    return html`
      <header id="poster">
        <h1>${data.name}${memo.name && html` · <bdi>${memo.name}</bdi>`}</h1>
        <p>${t("verdict.rounds", { groups, rounds: roundsPlayed(state) })} ${t(machine.learning.guided ? "teach.poster.guided" : "teach.poster")}</p>
      </header>
      <div id="notices">${notices.map((text) => notice(text))}</div>
      <div id="desk">
        ${verdictCard(verdict)}
        ${this.progress()}
        <section id="calling">${this.pager.view()}${classBoxes(this.pager.boxes, this.contents, verdict)}</section>
      </div>
      <section id="wins" class="card" ${!Object.keys(memo.won).length && "hidden"}>${winsChart(state)}</section>
      ${this.files()}
      ${this.tables()}
      ${this.cheered && triumph("class", [html`<b>${t("projector.class.unbeatable")}</b>`])}`;
  }

  progress() {
    const { state, lastCall } = this;
    const { memo, groups, round, virtual } = state;
    const [fewestGroups, slip] = [Math.max(1, ...Object.values(memo.won)), slipWords(state)];
    const counts = range(0, groups + 1).map((count) => html`
      <button id="won-${count}" data-action="won" value="${count}" aria-pressed="${`${memo.won[round] === count}`}">${count}</button>`);
    return html`
      <aside id="progress" class="card">
        <h2 data-speak>${headline(state)} ${virtual && html`<span class="tag">${t("source.virtual")}</span>`}</h2>
        <div id="controls">
          ${stepper("groups", t("teach.groups", { groups }), groups, [fewestGroups, data.most.groups], ["teach.groups.less", "teach.groups.more"])}
          ${stepper("round", t("teach.round", { round }), round, [1, data.most.rounds], ["teach.round.less", "teach.round.more"])}
          <div role="group" aria-labelledby="won-title"><p id="won-title">${t("teach.won.ask")}</p><p class="counts">${counts}</p></div>
          ${lastCall === undefined ? button("uncall", t("teach.uncall"), { disabled: true }) : button("uncall", t("teach.uncall.named", beadFacts(lastCall)))}
        </div>
        ${slip ? notice(slip) : this.isGathering ? invitation(state.join) : movesChart(state)}
        <p id="forecast">${forecastWords(state)}</p>
      </aside>`;
  }

  files() {
    const { memo, pending, calls, virtual } = this.state;
    return html`
      <form id="files" class="card">
        <h2>${t("teach.after")}</h2>
        <p class="naming"><label>${t("teach.name")} <input name="name" value="${memo.name}" maxlength="${data.most.letters}" autocomplete="off"></label>
          ${button("name", t("teach.save-name"))}</p>
        <p class="links">
          ${button("print", t("teach.print"))}
          ${button("download", t("teach.download"))}
          ${isServed && !virtual && !this.number && calls.length > 0 && html`<a class="button" href="/report.pdf">${t("home.report")}</a>`}
        </p>
        <p class="${pending ? "pending" : "quiet"}">${t(isServed ? "teach.saved" : "teach.kept")} ${pending && html`<b>${t("teach.pending")}</b>`}</p>
        <p class="links">${fileButton("load", t("teach.load"))}${button("new-class", t("teach.new"), { confirm: t("teach.confirm-new") })}</p>
      </form>`;
  }

  tables() {
    const { tables, join } = this.state;
    return (tables.length > 0 || join) && html`
      <section id="standings" aria-label="${t("projector.tables")}">
        ${!this.isGathering && invitation(join)}
        <ul id="class-tables" class="tables">
          ${tables.map((table) => html`<li class="card table"><h2>${tableName(table)}</h2>${scoreLine(table.standing.score)}</li>`)}
        </ul>
      </section>`;
  }
}
