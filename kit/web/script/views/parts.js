// Small things that several pages show.

/** @import {Join, Standing, Summary} from "../types.js" */
import { looks, machine } from "../kit.js";
import { range } from "../play/lists.js";
import { Html, html } from "./html.js";
import { asWorstCase, colourOf, t } from "./text.js";

const CONFETTI = 28;

/** @type {(colour: number, kind?: string, style?: string) => Html} */
const disc = (colour, kind = "", style = "") =>
  html`<svg class="bead ${kind}" style="${style}" viewBox="-5 -5 10 10" aria-hidden="true"><use href="#bead-${colour}"/></svg>`;

/** @type {(slot: number, kind?: string) => Html} */
export const bead = (slot, kind) => disc(machine.slots[slot].colour, kind);

/** With its colour's name for a screen reader. @param {number} slot */
export const namedBead = (slot) => html`${bead(slot)}<span class="unseen">${colourOf(slot).words}</span>`;

/** What a box holds. A count of null is not known. @type {(counts: [slot: number, count: number | null][]) => Html} */
export const beadCounts = (counts) => html`
  <ul class="inside">
    ${counts.map(([slot, count]) => html`<li class="${count === 0 && "gone"}">${namedBead(slot)} <b>×${count ?? "?"}</b></li> `)}
  </ul>`;

/** @type {(action: string, text: unknown, options?: {kind?: string, value?: unknown, confirm?: unknown, disabled?: boolean, id?: string, label?: unknown}) => Html} */
export function button(action, text, { kind, value, confirm, disabled, label, id = value === undefined ? action : `${action}-${value}` } = {}) {
  return html`<button id="${id}" class="${kind}" data-action="${action}" value="${value}" data-confirm="${confirm}"
    ${Boolean(label) && html`aria-label="${label}"`} ${disabled && "disabled"}>${text}</button>`;
}

/** @type {(action: string, text: Html) => Html} */
export const fileButton = (action, text) =>
  html`<label class="button load">${text}<input id="${action}" class="unseen" type="file" data-loads="${action}"></label>`;

/** @type {(text: unknown, action?: Html) => Html} */
export const notice = (text, action) => html`<p class="notice"><span data-speak>${text}</span> ${action}</p>`;

/** @param {Summary} table */
export const tableName = ({ number, name, virtual }) =>
  html`<span class="number">${number}</span> <bdi>${name}</bdi> ${virtual && html`<span class="tag">${t("source.virtual")}</span>`}`;

/** @param {number[]} score */
export const scoreLine = ([wins, draws, losses]) => html`
  <p class="score">
    <span>${t("score.machine", { count: wins })}</span>
    <span>${t("score.human", { count: losses })}</span>
    ${draws > 0 && html`<span>${t("score.drawn", { count: draws })}</span>`}
  </p>`;

/** @param {Standing} standing */
export function worstCaseLine({ unbeatableAfter: games, dry, worst }) {
  if (games !== null) {
    return html`<span class="worst crowned"><span><span aria-hidden="true">★</span> <b>${t("score.unbeatable")}</b>
      ${games > 0 && html`<span class="when">${t("score.after", { games })}</span>`}</span></span>`;
  }
  if (dry.length) return html`<span class="worst dry"><span><b>${t("score.dry")}</b></span></span>`;
  if (worst === null) return html`<span class="worst">${t("score.unknown")}</span>`;
  return html`<span class="worst"><span>${t("score.worst", { worst: asWorstCase(worst) })}</span>
    <span class="gauge" aria-hidden="true"><i style="width:${(100 * worst).toFixed(1)}%"></i></span></span>`;
}

/** For a room, which understands losing moves better than a worst case. @param {Standing} standing */
export const progressLine = (standing) =>
  standing.toFind && !standing.dry.length
    ? html`<span class="worst to-find">${t("score.to-find", { count: standing.toFind })}</span>`
    : worstCaseLine(standing);

export const confetti = () => html`
  <span class="confetti" aria-hidden="true">
    ${range(0, CONFETTI).map((n) => disc(n % looks.colours.length, "", `left:${(n * 37) % 97}%;animation-delay:${((n * 13) % CONFETTI) * 70}ms`))}
  </span>`;

/** It fills the screen, and leaves by itself. A new `id` shows it again. @type {(id: string, lines: Html[]) => Html} */
export const triumph = (id, lines) => html`
  <div id="triumph-${id}" class="triumph" data-fit>
    ${confetti()}<span class="star" aria-hidden="true">★</span>
    ${lines.map((line) => html`<p data-speak>${line}</p>`)}
  </div>`;

/** @param {Join} join */
export const qrCode = ({ code }) => html`<div class="qr" role="img" aria-label="${t("page.qr")}">${new Html(code)}</div>`;

/** @param {Join | null} join */
export const invitation = (join) => join && html`<aside id="invitation"><b>${t("projector.scan")}</b>${qrCode(join)}</aside>`;
