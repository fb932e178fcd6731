// How a class is doing, beside the forecast for that many groups.

/** @import {ClassState} from "../types.js" */
import { words } from "../kit.js";
import { roundsPlayed } from "../play/calls.js";
import { range } from "../play/lists.js";
import { chart, runningTotal } from "./chart.js";
import { html } from "./html.js";
import { t } from "./text.js";

const FEWEST_ROUNDS = 12;

/** @param {ClassState} state */
export function headline({ unbeatableAfter: round, toFind: count }) {
  if (round !== null) return t(round ? "teach.unbeatable" : "projector.class.unbeatable", { round });
  return t(count ? "projector.class" : "teach.beatable", { count });
}

/** Only a slip lets a human beat a machine that is unbeatable. @param {ClassState} state */
export function slipWords({ unbeatableAfter, memo, round }) {
  return round > (unbeatableAfter ?? Infinity) && memo.won[round] > 0 && t("teach.slip");
}

/** @param {ClassState} state */
const lastRoundShown = (state) => Math.max(FEWEST_ROUNDS, 4 * Math.ceil(state.round / 4));

/** For the round in which it became unbeatable, or else for the end of the chart. @param {ClassState} state */
export function forecastWords(state) {
  const { band, noBand, groups, unbeatableAfter } = state;
  if (!band) return noBand;
  const round = Math.min(unbeatableAfter || lastRoundShown(state), band.marks.length - 1);
  const half = band.unbeatable.findIndex((share) => share >= 0.5);
  return html`${t("teach.forecast", { groups, round, share: band.unbeatable[round] })} ${half > 0 && half !== round && t("teach.half", { round: half })}`;
}

/** Counting stops once a machine is unbeatable, as it does in the forecast. @param {ClassState} state */
export function movesChart(state) {
  const { band, calls, unbeatableAfter } = state;
  const gone = range(1, roundsPlayed(state) + 1).map((round) =>
    round > (unbeatableAfter ?? Infinity) ? 0 : calls.filter((call) => call.round === round).length);
  const lines = [{ points: runningTotal(gone), style: 3, label: t("curve.kit.class"), end: "" }];
  const [across, up, bandLabel] = [t("chart.rounds"), t("curve.axis.class"), t("teach.band")];
  return chart({ title: words("chart.defeats"), across, up, until: lastRoundShown(state), lines, band, bandLabel });
}

/** Nothing, unless the teacher has tapped how many won. @param {ClassState} state */
export function winsChart(state) {
  const [{ band, groups }, points] = [state, Object.entries(state.memo.won).map(([round, count]) => [Number(round), count])];
  const forecast = band?.lost.map((share, index) => [index + 1, share * groups]) ?? [];
  const lines = [
    ...(band ? [{ points: forecast, style: 0, label: t("curve.forecast") }] : []),
    { points, style: 3, label: t("curve.kit.class"), end: "" },
  ];
  const [title, across, up] = [words("teach.wins"), t("chart.rounds"), t("teach.won")];
  return points.length > 0 && chart({ title, across, up, until: lastRoundShown(state), lines });
}
