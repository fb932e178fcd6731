// The wall of a table's boxes, and the form for recounting one.

/** @import {Box} from "../play/machine.js" */
/** @import {Table} from "../play/table.js" */
/** @import {Pager} from "./pager.js" */
import { data, machine } from "../kit.js";
import { netChanges } from "../play/lists.js";
import { label } from "./board.js";
import { html } from "./html.js";
import { bead, button, namedBead } from "./parts.js";
import { capitalised, colourOf, formOf, t, tFor } from "./text.js";

const MOST_CHANGED = 6;

/** The first few, wherever they are. A wall of one page needs none. @param {Table} table @param {Pager} pager */
export function justChanged({ lately }, { pages }) {
  const slots = [...netChanges(lately)].flatMap(([slot, beads]) => (beads ? slot : []));
  return pages > 1 ? machine.boxesOf(slots).slice(0, MOST_CHANGED) : [];
}

/** @param {Table} table @param {Box[]} boxes @param {string} name */
function shelf({ state, contents, lately, unsure }, boxes, name) {
  const totals = netChanges(lately);
  const items = boxes.map((box) => {
    const counts = box.slots.map((slot) => {
      const [count, change] = [unsure.has(box.index) ? null : contents[slot], totals.get(slot)];
      const was = change && count !== null ? html`<em class="${change > 0 ? "more" : "fewer"}">${t("wall.was", { count: count - change })}</em>` : null;
      return html`<span class="${count === 0 && "gone"}">${namedBead(slot)}<b>${count ?? "?"}</b>${was}</span> `;
    });
    const [id, content] = [`${name}-${box.number}`, html`${label(box)}<span class="held">${counts}</span>`];
    return html`<li class="${box.slots.some((slot) => totals.get(slot)) && "changed"}">
      ${state.virtual ? html`<div id="${id}">${content}</div>` : button("count", content, { id, value: box.number })}</li>`;
  });
  return html`<ul id="${name}-shelf" class="wall">${items}</ul>`;
}

/** @param {Table} table @param {Pager} pager */
export function wallView(table, pager) {
  const [changed, { virtual }] = [justChanged(table, pager), table.state];
  return html`
    <section id="wall">
      <h2>${tFor(table.state, virtual ? "wall.virtual" : "wall.real")}</h2>
      <p class="quiet">${tFor(table.state, virtual ? "wall.virtual.note" : "wall.real.note")}</p>
      ${changed.length > 0 && html`<h3>${t("wall.changed")}</h3>${shelf(table, changed, "changed")}`}
      ${pager.view()}
      ${shelf(table, pager.boxes, "box")}
    </section>`;
}

/** On a sheet, a colour is only open or crossed out. @param {Table} table @param {Box} box */
export function recountView({ state, contents, unsure, memo }, box) {
  const field = (/** @type {number} */ slot) => {
    const [{ name }, count] = [machine.slots[slot], unsure.has(box.index) ? "" : contents[slot]];
    if (formOf(state)) return html`<input type="checkbox" name="${name}" value="1" ${count !== 0 && "checked"}>`;
    return html`<input type="number" name="${name}" value="${count}" min="0" max="${data.most.beads}" inputmode="numeric" required>`;
  };
  return html`
    <div id="recounting-${box.number}" class="over" role="dialog" aria-modal="true" aria-labelledby="recount-title">
      <form class="card sheet">
        <h2 id="recount-title">${tFor(state, "recount.title", { box: box.number })}</h2>
        ${label(box)}
        <p>${tFor(state, memo.review ? "recount.after-game" : "recount.how")}</p>
        ${box.slots.map((slot) => html`<label class="count">${bead(slot)} <span>${capitalised(colourOf(slot).words)}</span> ${field(slot)}</label>`)}
        ${button("recount", tFor(state, "recount.save"), { kind: "big" })}
        <button type="button" id="cancel" data-action="cancel">${t("recount.cancel")}</button>
      </form>
    </div>`;
}
