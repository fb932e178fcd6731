// What a table's game has just done, in words. Its own page and the visitors' display both tell it.

/** @import {Table} from "../play/table.js" */
import { data, looks, machine } from "../kit.js";
import { lastOf } from "../play/lists.js";
import { ACTIONS } from "../play/round.js";
import { t, tFor } from "./text.js";

const OUTCOMES = ["win", "draw", "loss"];

export const outcomeWords = (/** @type {number} */ result) => t(`outcome.${OUTCOMES[result]}`);

/** The latest move, or why one side has resigned. @param {Table} table */
export function lastMoveWords({ ended, game, state }) {
  const step = lastOf((ended ?? game.round).steps);
  if (!step) return null;
  const action = ACTIONS[step.action];
  if (!step.edge) return tFor(state, `table.resigns.${action}`, { box: machine.boxes[step.position.box]?.number });
  return tFor(state, `table.step.${action}`, { move: looks.moves[step.edge.move].words });
}

/** Why the game on the checklist is over, unless somebody resigned. @param {Table} table */
export function endingWords({ ended, state }) {
  if (!ended || !lastOf(ended.steps)?.edge) return null;
  const { end, box } = ended.position;
  if (end >= 0) return data.endings[end];
  return box < 0 ? t("table.repeat") : tFor(state, "table.repeat.box", { box: machine.boxes[box].number });
}

/** The bead behind the latest move, if one was. @param {Table} table */
export function justDrawn({ ended, game, memo }) {
  if (!ended) return lastOf(game.round.steps)?.slot ?? null;
  const step = lastOf(ended.steps);
  const slot = lastOf(memo.review?.drawn ?? []);
  return step?.edge && slot !== undefined && machine.slots[slot].box.index === step.position.box ? slot : null;
}
