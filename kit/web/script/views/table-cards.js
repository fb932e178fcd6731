// What stands round a table's game: its score, notices, trainers, curve, names and files.

/** @import {Store, TableState} from "../types.js" */
/** @import {Table} from "../play/table.js" */
import { data, isServed, machine, words } from "../kit.js";
import { chart, runningTotal } from "./chart.js";
import { Html, html } from "./html.js";
import { button, confetti, fileButton, notice, scoreLine, tableName, worstCaseLine } from "./parts.js";
import { t, tFor } from "./text.js";

const FEWEST_GAMES = 20; // on its chart

/** @typedef {{who: string, score: number[], stalled: boolean}} Training `stalled` if another trainer would teach it more. */

/** @param {TableState} state */
export const standingCard = (state) => html`
  <header id="standing">
    <h1>${tableName(state)}</h1>
    ${scoreLine(state.standing.score)}
    <details><summary>${worstCaseLine(state.standing)}</summary><p>${t("score.explained")}</p></details>
  </header>`;

/** @param {TableState} state @param {unknown[]} own the page's */
export function noticesOf(state, own) {
  const { dry } = state.standing;
  return html`
    <div id="notices">
      ${[...own, ...state.notices].map((text) => notice(text))}
      ${state.closed && notice(t("table.closed"), button("open", t("table.open")))}
      ${dry.length > 0 && notice(tFor(state, "table.dry", { numbers: dry, count: dry.length }), button("refill", tFor(state, "table.refill-it")))}
    </div>`;
}

/** Takes the game's place while something is missing from the log. @param {TableState} state */
export function lossCard({ lost, log, record: { vanished } }) {
  if (!lost && !vanished) return null;
  return html`
    <section id="missing" class="card sheet">
      <h2 id="prompt" tabindex="-1" data-speak>${lost ? t("table.lost", { log, games: lost }) : vanished}</h2>
      ${Boolean(lost) && html`<p>${t("table.lost.how")}</p>`}
      ${vanished && button("restore", t("table.restore"), { kind: "big" })}
      <p class="links">${lost ? [fileButton("load", t("home.load")), button("afresh", t("table.afresh"))] : button("leave-out", t("table.leave-out"))}</p>
    </section>`;
}

/** Of games that only this browser has. @param {TableState} state */
export const pendingLine = ({ pending: count }) =>
  count ? html`<p id="pending" class="pending"><span>${t("offline.pending", { count })}</span> ${button("download", t("offline.download"), { id: "keep" })}</p>` : null;

/** @param {Table} table @param {Training | null} training */
export function trainingCard({ state, game }, training) {
  const options = { confirm: game.taps.length > 0 && t("table.confirm-train"), disabled: state.standing.dry.length > 0 };
  const [wins, draws, losses] = training?.score ?? [];
  const said = training && t("table.trained", { who: training.who, games: wins + draws + losses, wins, draws, losses });
  const crown = html`<p class="crown" data-speak>${confetti()}${t("game.unbeatable")} ${said}</p>`;
  return html`
    <form id="trainers" class="card">
      <fieldset>
        <legend><h2>${t("table.train")}</h2></legend>
        ${data.trainers.map(([name, key], index) => html`
          <label><input type="radio" name="opponent" value="${name}" ${!index && "checked"}> ${t(`trainer.${key}`)}</label>`)}
      </fieldset>
      ${data.trainingGames.map((games) => button("train", t("table.games", { games }), { ...options, value: games }))}
    </form>
    <div id="training">${said && (state.standing.unbeatableAfter === null ? notice(html`${said} ${training.stalled && t("table.stalled")}`) : crown)}</div>`;
}

/** @param {TableState} state */
export function curveCard({ record: { forecast }, results = [] }) {
  if (!forecast) return null;
  const { title, band } = forecast;
  const lines = [
    { points: band.marks.map((mark, index) => [mark, band.middle[index]]), style: 0, label: t("chart.middle") },
    { points: runningTotal(results.map((result) => data.scores[result])), style: 1, label: t("offline.own-line") },
  ];
  const [across, up, bandLabel] = [t("chart.games"), t("chart.score"), t("chart.band")];
  const until = band.marks.find((mark) => mark >= Math.max(FEWEST_GAMES, 1.5 * results.length)) ?? Math.max(...band.marks);
  const drawn = chart({ title: words("chart.defeats"), across, up, until, lines, band, bandLabel });
  return html`<section id="curve" class="card">${drawn}<p class="quiet">${title}</p></section>`;
}

/** @param {TableState} state */
export const namesCard = ({ memo }) => html`
  <form id="naming" class="card">
    <h2>${t("table.names")}</h2>
    <label>${t("table.player")} <input name="player" value="${memo.player}" maxlength="${data.most.letters}" autocomplete="off"></label>
    <label>${t("table.this")} <input name="name" value="${memo.name}" maxlength="${data.most.letters}" autocomplete="off"></label>
    ${button("names", t("table.save-names"))}
  </form>`;

/** @param {Table} table @param {Store} store */
export function filesCard({ state, game }, store) {
  const [{ number, virtual, closed, log }, { games, unused, problems }] = [state, state.record];
  /** @type {(address: string, text: Html) => Html} */
  const link = (address, text) => html`<a class="button" href="${address}">${text}</a>`;
  const servedLinks = [
    games > 0 && link(`/tables/${number}/report.pdf`, t("table.report")),
    link("/paper", t("page.print")),
    link(store.link({ page: "display", number }), t("page.display")),
  ];
  return html`
    <section id="files" class="card">
      <h2>${t("table.files")}</h2>
      <p class="links">${button("download", t("table.log"))}${isServed && servedLinks}</p>
      <p class="quiet">${isServed ? t("table.saved", { log }) : t("offline.kept")} ${Boolean(problems) && t("table.problems", { count: problems })}
        ${!isServed && machine.learning.shared && t("offline.alone")}</p>
      <p class="links">
        ${games > 0 && button("undo-game", t("table.undo-game"), { confirm: t(game.taps.length ? "table.confirm-undo.playing" : "table.confirm-undo") })}
        ${unused && button("switch", t(virtual ? "table.make-real" : "table.make-virtual"))}
        ${(unused || !isServed) && button("remove", t("table.remove"), { confirm: !unused && t("offline.confirm-remove") })}
        ${isServed && !closed && button("close", t("table.close"))}
      </p>
    </section>`;
}
