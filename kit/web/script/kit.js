// The kit that this page is for, from web/kit_data.py.

/** @import {Band, ClassBand} from "./types.js" */
/** @import {MachineData} from "./play/machine.js" */
import { Catalogue } from "./catalogue.js";
import { Machine } from "./play/machine.js";
import { request } from "./stores/request.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[left: number, top: number, width: number, height: number]} Area */

/**
 * @typedef {object} MoveLook
 * @property {string} words
 * @property {"arrow" | "capture" | "bar" | "bite" | "dot" | "board"} shape a move that only a small `board` can show has no place
 * @property {Point} from
 * @property {Point} to
 * @property {Area} area where the human taps for it
 * @property {number[]} pickedBy the squares that may be tapped first
 * @property {string} text what its button shows in place of a shape
 * @property {string} heap the title of its button's row
 * @property {string} sign what a key shows in place of a small board
 *
 * @typedef {object} Looks Drawings are SVG, and lengths are in their units.
 * @property {Area} whole
 * @property {Area} inner without the coordinates
 * @property {string} frame
 * @property {string} coordinates
 * @property {Area[]} squares
 * @property {string[]} names of the squares
 * @property {Record<number, string>} pieces by what a square holds, drawn round its middle
 * @property {Record<number, [key: string, side: string]>} pieceWords
 * @property {string} size for a screen reader
 * @property {boolean} heaps
 * @property {boolean} keyed whether no move can be marked on the board itself
 * @property {number | null} firstSign cells from this one up fill their squares, however small the pieces are
 * @property {boolean} poison whether whoever takes the first square's piece loses
 * @property {string} help
 * @property {MoveLook[]} moves
 * @property {{svg: string, fill: string, words: string}[]} colours
 * @property {string} heart
 * @property {{colours: string[], dashes: number[][]}} lines of charts
 *
 * @typedef {object} Data
 * @property {string} run of its server. It is empty in play.html
 * @property {MachineData} machine
 * @property {Looks} looks
 * @property {import("./catalogue.js").Messages} messages
 * @property {string} name
 * @property {string} about
 * @property {number} boxesAcross in each row of the shelf plan
 * @property {boolean} hasDice
 * @property {number} refill the beads of each colour for an empty box, if not its starting ones
 * @property {boolean} onSheet whether its real boxes are on a sheet
 * @property {string[]} rules
 * @property {string[]} learning
 * @property {Record<number, string>} endings
 * @property {[opponent: string, message: string, who: string][]} trainers
 * @property {number[]} trainingGames
 * @property {number[]} scores by result
 * @property {string[]} columns of its log
 * @property {string[]} teamWords with which the title of a log's column of teams begins
 * @property {{opponent: string, groups: number}} usual
 * @property {{letters: number, groups: number, rounds: number, beads: number}} most
 * @property {Record<string, {title: string, bands: Band[]}>} scoreBands by trainer, and "real". Only play.html has them
 * @property {ClassBand[]} classBands for 1 group, 2 and so on. Only play.html has them
 */

/** @type {Data} */
export const data = JSON.parse(document.querySelector("#kit")?.textContent ?? "");
export const looks = data.looks;
export const isServed = Boolean(data.run);
export const catalogue = new Catalogue(data.messages, document.documentElement.lang);

/** @type {(path: string, body?: object) => Promise<any>} */
export const ask = (path, body) => request(data.run, path, body);

export const machine = new Machine(data.machine, isServed ? (ids) => ask("positions", { ids }) : undefined);

/** A message as plain text. @type {(key: string, facts?: object) => string} */
export const words = (key, facts) => catalogue.text(key, facts);
