// Shows a kit's boxes a page at a time.

import { machine } from "../kit.js";
import { inOrder, range } from "../play/lists.js";
import { html } from "./html.js";
import { t } from "./text.js";

export class Pager {
  /** @param {number} size */
  constructor(size) {
    this.size = size;
    this.page = 0;
    this.pages = Math.ceil(machine.boxes.length / size);
  }

  get boxes() {
    return machine.boxes.slice(this.page * this.size, (this.page + 1) * this.size);
  }

  view() {
    const { page, pages, size, boxes } = this;
    const near = inOrder([0, page - 15, ...range(page - 5, page + 6), page + 15, pages - 1]).filter((each) => each >= 0 && each < pages);
    const facts = { first: boxes[0].number, last: boxes[boxes.length - 1].number, boxes: machine.boxes.length };
    return pages > 1 && html`
      <nav id="pages" class="pages" aria-label="${t("wall.more")}">
        <h3>${t("wall.page", facts)}</h3>
        ${near.map((each) => html`
          <button id="page-${each + 1}" data-action="page" value="${each}" aria-pressed="${`${each === page}`}">${machine.boxes[each * size].number}…</button>`)}
      </nav>`;
  }
}
