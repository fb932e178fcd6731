// What to do to the real boxes: after a game, and after its record has changed.

/** @import {Review} from "../types.js" */
/** @import {Box} from "../play/machine.js" */
/** @import {Table} from "../play/table.js" */
import { machine } from "../kit.js";
import { netChanges, sum } from "../play/lists.js";
import { inside } from "../play/rules.js";
import { html } from "./html.js";
import { bead, beadCounts, button, confetti, namedBead } from "./parts.js";
import { beadFacts, colourOf, formOf, t, tFor } from "./text.js";
import { tickBox } from "./ticks.js";

/** @param {Table} table @param {number} slot @param {number} change @param {boolean} isOut */
function jobWords({ state }, slot, change, isOut) {
  const where = formOf(state) || (isOut ? "out" : "in");
  const what = change > 0 ? "add" : change < 0 ? "take" : "none";
  const job = where === "out" && change === -1 ? "out.that-one" : `${where}.${what}`;
  return t(`job.${job}`, { ...beadFacts(slot), count: Math.abs(change) });
}

/** The beads drawn in the game in progress. @param {Table} table @param {unknown} title */
export const drawnBeads = ({ game }, title) => html`
  <p class="drawn"><span>${title}</span>
    ${game.round.drawn.map((slot) => html`
      <span class="chip" data-bead="${machine.slots[slot].name}">${namedBead(slot)} ${t("game.from-box", beadFacts(slot))}</span>`)}
  </p>`;

/** @param {Table} table @param {Review} review */
export function reviewList(table, { drawn, changes, counted, token }) {
  const [{ state }, totals] = [table, netChanges(changes)];
  const { virtual, standing } = state;
  // Only beads that lie on a real table need seeing to when nothing changes.
  const needsJob = (/** @type {number} */ slot) => totals.get(slot) || !formOf(state);
  const slots = [...new Set([...drawn, ...totals.keys()])].filter(needsJob);
  const jobs = slots.filter((slot) => !counted.includes(beadFacts(slot).box)).map((slot) => {
    const change = totals.get(slot) ?? 0;
    return html`
      <li><label class="${change > 0 && "more"}${change < 0 && "fewer"}">
        ${!virtual && tickBox(`${token}-${slot}`)}
        <b class="which">${t("page.box", beadFacts(slot))}</b> ${bead(slot)}
        <span>${jobWords(table, slot, change, drawn.includes(slot))}</span>
      </label></li>`;
  });
  const heading = virtual ? "game.learned" : "game.see-to";
  return html`
    ${standing.unbeatableAfter === sum(standing.score) && html`
      <p id="crown" class="crown" data-speak>${confetti()}<span aria-hidden="true">★</span> ${t("game.unbeatable")} ${t("game.nobody")}</p>`}
    <h3 data-speak>${t(slots.length ? heading : drawn.length ? "game.no-change" : "game.no-beads")}</h3>
    <ul class="checklist">${jobs}</ul>
    ${button("next", t(virtual ? "game.again" : "game.next"), { kind: "big" })}`;
}

/** Which of a box's colours on a sheet are crossed out, and which are not. @param {number[]} contents @param {Box} box */
export function crossingWords(contents, box) {
  const [open, out] = [true, false].map((isOpen) => box.slots.filter((slot) => contents[slot] > 0 === isOpen).map((slot) => colourOf(slot).words));
  return html`${out.length > 0 && t("mend.crossed", { colours: out })} ${open.length > 0 && t("mend.open", { colours: open })}`;
}

/** What it must hold; or if the log does not tell, how it must change. @param {Table} table @param {Box} box */
function mendingJob(table, box) {
  const { contents, drawn } = table.game.round;
  if (table.unsure.has(box.index)) {
    const changed = box.slots.filter((slot) => table.memo.mending[slot]);
    const jobs = changed.map((slot) => html` ${jobWords(table, slot, table.memo.mending[slot], false)}`);
    return html`<span>${jobs.length ? [t("mend.back"), jobs] : t("mend.unsure")}</span>`;
  }
  if (formOf(table.state)) return html`<span>${crossingWords(contents, box)}</span>`;
  /** @type {[number, number][]} */
  const held = inside(contents, box, drawn).flatMap((count, index) => (count ? [[box.slots[index], count]] : []));
  return held.length ? html`<span>${t("mend.holds")}</span> ${beadCounts(held)}` : html`<span>${t("mend.empty")}</span>`;
}

/** @param {Table} table */
export function mendingList(table) {
  const [{ state }, { drawn }] = [table, table.game.round];
  return html`
    ${drawn.length && !formOf(state) ? drawnBeads(table, t("mend.only")) : html`<p>${tFor(state, "mend.how")}</p>`}
    <ul class="checklist">
      ${table.toMend.map((box) => html`
        <li><label>${tickBox(`${state.version}-${box.number}`)}
          <b class="which">${t("page.box", { box: box.number })}</b> ${mendingJob(table, box)}
        </label></li>`)}
    </ul>
    ${button("mended", t("mend.done"), { kind: "big" })}`;
}
