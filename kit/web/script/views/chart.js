// The one chart: lines over a forecast's band, in the colours and dashes of drawing/chart.py.

/** @import {Band} from "../types.js" */
import { catalogue, looks } from "../kit.js";
import { range } from "../play/lists.js";
import { Html, html } from "./html.js";
import { pointsOf, rounded } from "./shapes.js";

/** @typedef {{points: number[][], style: number, label?: Html, end?: string}} Line `end` is written at its last point. */

const [WIDTH, TEXT, MOST_POINTS] = [100, 4.4, 200];

/** Round numbers from `low` on, up to `high` or just past it. @type {(low: number, high: number, count: number) => number[]} */
function ticksOf(low, high, count) {
  const power = 10 ** Math.floor(Math.log10((high - low) / count));
  const step = Math.max(1, power * ([1, 2, 5].find((times) => times * power * count >= high - low) ?? 10));
  return range(Math.ceil(low / step), Math.ceil(high / step) + 1).map((index) => index * step);
}

/** The running total of these amounts, from 0 at 0. @type {(amounts: number[]) => number[][]} */
export function runningTotal(amounts) {
  const every = Math.ceil(amounts.length / MOST_POINTS);
  let total = 0;
  const points = amounts.map((amount, index) => [index + 1, (total += amount)]);
  return [[0, 0], ...points.filter(([at]) => at % every === 0 || at === amounts.length)];
}

/** @param {number} style */
function pen(style) {
  const { colours, dashes } = looks.lines;
  return html`stroke="#${colours[style % colours.length]}" stroke-dasharray="${dashes[style % dashes.length].join(" ") || "none"}"`;
}

/** @param {number} style */
export const lineSample = (style) =>
  html`<svg class="sample drawing" viewBox="0 0 12 3" aria-hidden="true"><path d="M.5 1.5h11" stroke-width=".8" ${pen(style)}/></svg>`;

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {Html} chart.across @param {Html} chart.up the axes' names
 * @param {number} chart.until where it ends
 * @param {Line[]} chart.lines
 * @param {Band | null} [chart.band] @param {Html} [chart.bandLabel]
 * @param {number} [chart.height] as a share of its width
 */
export function chart({ title, across, up, until, lines, band, bandLabel, height = 0.6 }) {
  const pairs = (/** @type {"low" | "high"} */ edge) => band?.marks.map((mark, index) => [mark, band[edge][index]]) ?? [];
  const within = (/** @type {number[][]} */ points) => points.filter(([x]) => x <= until);
  const outline = within([...pairs("low"), ...pairs("high").reverse()]);
  const values = [...outline, ...lines.flatMap((line) => within(line.points))].map(([, y]) => y);
  const low = Math.min(0, ...values);
  const [xs, ys] = [ticksOf(0, until, 6).filter((x) => x <= until), ticksOf(low, Math.max(1, ...values), Math.round(9 * height))];
  const named = (/** @type {number} */ value) => catalogue.numbers[0].format(value).replace("-", "−");
  const high = ys[ys.length - 1];
  const [left, right] = [2 + 0.65 * TEXT * Math.max(named(ys[0]).length, named(high).length), WIDTH - 7];
  const [top, foot] = [TEXT, WIDTH * height - 1.6 * TEXT];
  const at = (/** @type {number[]} */ [x, y]) => [left + ((right - left) * x) / until, foot - ((foot - top) * (y - low)) / (high - low)];
  const path = (/** @type {number[][]} */ points) => pointsOf(points.map(at));
  const drawn = lines.map(({ points, style, end }) => {
    const [x, y] = at(within(points).slice(-1)[0] ?? [0, 0]).map(rounded);
    return html`<polyline class="line" points="${path(within(points))}" ${pen(style)}/>
      ${end !== undefined && html`<circle cx="${x}" cy="${y}" r=".7" ${pen(style)}/><text x="${x + 1.5}" y="${y - 1.5}">${end}</text>`}`;
  });
  return html`
    <figure class="chart">
      <figcaption><b>${title}</b></figcaption>
      <p class="legend">
        ${band && html`<span><i class="band"></i>${bandLabel}</span>`}
        ${lines.map(({ label, style }) => label && html`<span>${lineSample(style)}${label}</span>`)}
      </p>
      <p class="axis">${up}</p>
      <svg class="drawing plot" viewBox="0 0 ${WIDTH} ${WIDTH * height}" role="img" aria-label="${title}" font-size="${TEXT}">
        ${xs.map((x) => html`<polyline class="grid" points="${path([[x, low], [x, high]])}"/>
          <text x="${rounded(at([x, low])[0])}" y="${foot + 1.3 * TEXT}" text-anchor="middle">${named(x)}</text>`)}
        ${ys.map((y) => html`<polyline class="grid" points="${path([[0, y], [until, y]])}"/>
          <text x="${rounded(left - 1.5)}" y="${rounded(at([0, y])[1] + TEXT / 3)}" text-anchor="end">${named(y)}</text>`)}
        ${band && html`<polygon class="band" points="${path(outline)}"/>`}
        ${drawn}
      </svg>
      <p class="axis across">${across}</p>
    </figure>`;
}
