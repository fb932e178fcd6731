// A class's boxes, with a button for each call, and the check list's answer to the latest.

/** @import {Verdict} from "../play/calls.js" */
/** @import {Box} from "../play/machine.js" */
import { machine, words } from "../kit.js";
import { labelPicture, labelWords, svgOf } from "./board.js";
import { html } from "./html.js";
import { bead, button } from "./parts.js";
import { beadFacts, t, tFor } from "./text.js";

const WIDER = 2.2; // the grid has about this many times as many columns as rows
// It is open in the middle, so that the bead's letter can still be read.
const CROSS = html`<svg class="cross" viewBox="-5 -5 10 10" aria-hidden="true"><path d="M-5-5L-2-2M5-5L2-2M-5 5L-2 2M5 5L2 2"/></svg>`;

/** @type {(slot: number, isOut: boolean) => unknown} */
const crossable = (slot, isOut) => html`<span class="crossable ${isOut && "out"}">${bead(slot)}${isOut && CROSS}</span>`;

/** @param {Box[]} boxes @param {number[]} contents @param {Verdict | null} verdict */
export function classBoxes(boxes, contents, verdict) {
  const rows = Math.max(1, Math.round(Math.sqrt(boxes.length / WIDER)));
  const cards = boxes.map((box) => {
    const calls = box.slots.map((slot) => {
      const label = words(contents[slot] ? "teach.call" : "teach.call.out", beadFacts(slot));
      return button("call", crossable(slot, !contents[slot]), { value: machine.slots[slot].name, label });
    });
    return html`
      <li id="box-${box.number}" class="card ${verdict && box.slots.includes(verdict.slot) && "called"}">
        <b class="number">${box.number}</b>
        ${svgOf(labelPicture(box, box.slots.filter((slot) => !contents[slot]), "call"), labelWords(box))}
        <p class="calls">${calls}</p>
      </li>`;
  });
  const colours = Math.max(...boxes.map((box) => box.slots.length));
  return html`<ul id="class-boxes" style="--across:${Math.ceil(boxes.length / rows)};--colours:${Math.min(Math.max(colours, 3), 5)}">${cards}</ul>`;
}

/** Large enough for the back row. @param {Verdict | null} verdict */
export function verdictCard(verdict) {
  if (!verdict) return html`<section id="verdict" class="card"><p>${t("teach.how")}</p></section>`;
  const [{ slot, stands, why, fewer }, facts] = [verdict, beadFacts(verdict.slot)];
  const job = why === "again" ? "teach.again" : stands ? "teach.yes" : why === "undone" ? "teach.undone" : "teach.no";
  const surprise = why === "loses" && !fewer ? "teach.count-stays" : why === "spare" && fewer && "teach.count-falls";
  return html`
    <section id="verdict" class="card ${stands ? "yes" : "no"}" data-speak>
      <p class="call" aria-hidden="true"><b class="number">${facts.box}</b>${crossable(slot, stands)}</p>
      <div><h2>${tFor({ virtual: false }, job, facts)}</h2><p>${t(`teach.why.${why}`, facts)} ${surprise && t(surprise)}</p></div>
    </section>`;
}
