// The room's view of tables that learn apart: each one's defeats, over the forecast's band. Only a server has it.

/** @import {Band, Join, Page, Press, Summary} from "../types.js" */
import { ask, data, looks, words } from "../kit.js";
import { LOSS } from "../play/round.js";
import { chart, lineSample, runningTotal } from "../views/chart.js";
import { html } from "../views/html.js";
import { invitation, progressLine, scoreLine, tableName, triumph } from "../views/parts.js";
import { t } from "../views/text.js";
import { unlessSame } from "./watching.js";

/** @typedef {{tables: Summary[], band: Band | null, noBand: string, slips: number, join: Join | null}} Standings */

const TOGETHER_MS = 12_000; // as long as the styles show a triumph
const ACROSS = [[3, 1], [10, 2], [21, 3]]; // up to so many tables, so many columns
const isUnbeatable = (/** @type {Summary | undefined} */ table) => table?.standing.unbeatableAfter !== null;
/** Skips the first colour, which is the forecast's. @param {Summary} table */
const styleOf = ({ number }) => number + Math.floor((number - 1) / (looks.lines.colours.length - 1));

/** @implements {Page} */
export class ProjectorPage {
  /** @param {string} opponent @param {Standings} state */
  constructor(opponent, state) {
    this.opponent = opponent;
    this.state = state;
    /** The tables that last became unbeatable while this page was open. */
    this.cheered = { numbers: /** @type {number[]} */ ([]), at: -Infinity };
  }

  static async open() {
    return new ProjectorPage(data.usual.opponent, await ask(`standings?against=${data.usual.opponent}`));
  }

  title() {
    return words("page.projector");
  }

  read() {
    return unlessSame(() => ask(`standings?against=${this.opponent}`), () => this.state);
  }

  /** @param {Standings} state */
  async take(state) {
    const before = (/** @type {Summary} */ table) => this.state.tables.find(({ number }) => number === table.number);
    const numbers = state.tables.filter((table) => isUnbeatable(table) && !isUnbeatable(before(table))).map((table) => table.number);
    const [at, earlier] = [Math.round(performance.now()), this.cheered];
    if (numbers.length) this.cheered = { numbers: at - earlier.at < TOGETHER_MS ? [...earlier.numbers, ...numbers] : numbers, at };
    this.state = { ...state, band: state.band ?? this.state.band }; // a shorter one will do until the next is ready
  }

  /** @param {Press} press */
  async act({ value }) {
    const state = await ask(`standings?against=${value}`);
    [this.opponent, this.state.band] = [value, null];
    await this.take(state);
  }

  boxes() {
    return [];
  }

  view() {
    const { tables, band, noBand, slips, join } = this.state;
    const across = ACROSS.find(([most]) => tables.length <= most)?.[1] ?? 5;
    const cards = tables.map((table) => html`
      <li class="card table">
        <h2 class="${table.name.length > 32 && "long"}">${tableName(table)}</h2>
        ${progressLine(table.standing)}${lineSample(styleOf(table))}${scoreLine(table.standing.score)}
      </li>`);
    const styles = data.trainers.filter(([name, key]) => name === key).map(([name]) => html`
      <button id="against-${name}" data-action="against" value="${name}" aria-pressed="${`${name === this.opponent}`}">${t(`style.${name}`)}</button>`);
    return html`
      <section id="standings" aria-label="${t("projector.tables")}" data-fit>
        <h1 class="unseen">${t("projector.title")}</h1>
        <ul class="tables" style="--across:${across}">
          ${cards.length ? cards : html`<li class="nobody">${t("projector.nobody")} <a href="/">${t("home.start")}</a></li>`}
        </ul>
      </section>
      <section id="chart" class="card">${band ? this.chart(band) : html`<p class="waiting">${noBand}</p>`}</section>
      <nav id="against" aria-label="${t("projector.opponent")}">
        <span>${t("projector.against")}</span> ${styles} <span>${t(slips ? "projector.slips" : "projector.no-slips", { slips })}</span>
      </nav>
      ${invitation(join)}
      ${this.triumph()}`;
  }

  /** Tables whose lines end together share one name. @param {Band} band */
  chart(band) {
    const until = Math.max(...band.marks);
    const drawn = this.state.tables.flatMap((table) => {
      const points = runningTotal((table.results ?? []).slice(0, until).map((result) => Number(result === LOSS)));
      return points.length > 1 ? { table, points, place: `${points[points.length - 1]}` } : [];
    });
    const lines = drawn.map(({ table, points, place }) => {
      const there = drawn.filter((each) => each.place === place).map((each) => each.table.number);
      return { points, style: styleOf(table), end: there[0] === table.number ? there.join() : "" };
    });
    const [across, up, bandLabel] = [t("chart.games"), t("curve.axis"), t("chart.band")];
    return chart({ title: words("chart.defeats"), across, up, until, lines, band, bandLabel, height: 0.9 });
  }

  triumph() {
    const { numbers, at } = this.cheered;
    const lines = this.state.tables.filter((table) => numbers.includes(table.number) && isUnbeatable(table)).map(({ name, standing }) => {
      const games = standing.unbeatableAfter;
      return html`<b><bdi>${name}</bdi></b> ${t(games ? "projector.triumph.after" : "projector.triumph", { games })}`;
    });
    return lines.length > 0 && triumph(`${at}`, lines);
  }
}
