// What a store holds and is asked. The server's answers (web/api.py) have these shapes too.

/** @typedef {[slot: number, beads: number]} Change */
/** @typedef {(count: number) => number} Below Gives one of 0 to count - 1, by chance. */
/** @typedef {Record<string, string>} Row A row of the log, by column. */
/** @typedef {["move" | "bead", string]} Tap A move's name or "resign"; a bead's name or "empty". */

/**
 * @typedef {object} Review A saved game whose checklist is still on the screen.
 * @property {number} game
 * @property {number} result
 * @property {string[]} moves
 * @property {number[]} drawn
 * @property {Change[]} changes
 * @property {Tap[]} taps
 * @property {number} starter
 * @property {number | null} slip
 * @property {number[]} counted the numbers of boxes that a recount has since settled
 * @property {string} token tells its ticks from those of an earlier checklist
 */

/**
 * @typedef {object} Memo What a table remembers besides its log.
 * @property {string} name
 * @property {string} player
 * @property {boolean} closed
 * @property {Tap[]} taps of the game in progress
 * @property {number | null} starter unless it is the side whose turn that is
 * @property {Review | null} review
 * @property {Record<number, number>} mending a slot of each box to put right, and its change
 */

/**
 * @typedef {object} Standing
 * @property {number[]} score the machine's wins, draws and losses
 * @property {number | null} worst null if the log does not tell
 * @property {number | null} unbeatableAfter
 * @property {number} [toFind] losing moves
 * @property {number[]} dry the numbers of first boxes at which it resigns
 */

/**
 * @typedef {object} Summary A table, as lists show it.
 * @property {number} number
 * @property {string} name
 * @property {boolean} virtual
 * @property {boolean} closed
 * @property {Standing} standing
 * @property {string} [log] the name of its file
 * @property {number} [lost] the games of a log that has gone
 * @property {number} [pending] the games that only this browser has
 * @property {number[]} [results]
 */

/**
 * @typedef {object} LogRecord What a table's log comes to.
 * @property {Change[]} changed each slot whose beads differ from a new kit's, with what it holds
 * @property {number[]} unsure boxes of which the log does not tell
 * @property {number} games
 * @property {number} next game's number
 * @property {number} due the side whose turn it is to begin
 * @property {boolean} lostLast
 * @property {boolean} unused
 * @property {number} luck a seed for a virtual kit's draws
 * @property {number} [problems]
 * @property {string} [vanished] says which rows have vanished from the log
 * @property {{band: Band, title: string}} [forecast] of its score
 */

/**
 * @typedef {object} Story What visitors are told of a table.
 * @property {number[]} today its score
 * @property {number[][] | null} thirds the score of its first games and of its last
 * @property {number} first the number of the first box that was opened most
 */

/** @typedef {Summary & {version: string, memo: Memo, record: LogRecord, notices: string[], unkept?: boolean, story?: Story}} TableState */

/**
 * A change to the log.
 * @typedef {{kind: "game", taps: Tap[], starter: number, rows: Row[]}
 *   | {kind: "count", counts: Record<number, number>}
 *   | {kind: "train", opponent: string, games: number}
 *   | {kind: "take-back" | "restore" | "leave-out" | "afresh"}} Edit
 */

/** @typedef {{moves: string[], chance: number}} Hint */
/** @typedef {{url: string, code: string, others: string[]}} Join `code` is the QR code, as SVG. */
/** @typedef {{marks: number[], low: number[], middle: number[], high: number[]}} Band 8 simulated kits in 10. */
/** @typedef {Band & {unbeatable: number[], lost: number[]}} ClassBand With the share of classes, and of games, by round. */

/**
 * @typedef {object} ClassMemo What the teacher has tapped.
 * @property {string} name
 * @property {number | null} groups
 * @property {number} round
 * @property {{bead: string, round: number, time?: string}[]} calls
 * @property {Record<number, number>} won by round, the humans who did
 */

/**
 * @typedef {object} ClassState A class that learns as one machine.
 * @property {number} number
 * @property {boolean} virtual
 * @property {string} version
 * @property {ClassMemo} memo
 * @property {{bead: string, round: number}[]} calls those that stand, with any from its tables
 * @property {number} groups
 * @property {number} round
 * @property {number} toFind
 * @property {number | null} unbeatableAfter a round
 * @property {ClassBand | null} band
 * @property {string} noBand says why there is none
 * @property {Summary[]} tables
 * @property {Join | null} join
 * @property {string[]} notices
 * @property {boolean} [pending] whether only this browser has some of its calls
 */

/**
 * @typedef {object} RoomState
 * @property {Summary[]} tables
 * @property {{number: number, name: string}[]} classes
 * @property {{code: string, name: string, key: string}[]} others logs that are kept under another kit's code
 * @property {string[]} notices
 * @property {Join | null} join
 * @property {boolean} canReport
 */

/** @typedef {{name: string, bytes: Uint8Array, reading?: number}} Upload `reading` is one of the `readings` below. */
/** @typedef {{tables: number[], readings: string[]}} Loaded With no tables, somebody must say which reading is right. */
/** @typedef {{page: "home" | "table" | "class" | "projector" | "display", number?: number}} Place */

/**
 * @typedef {object} Store Keeps the games. Its methods may throw what stores/faults.js lists.
 * @property {() => Place} place the one that the address names
 * @property {(place: Place) => string} link
 * @property {() => Promise<RoomState>} room
 * @property {(name: string, virtual: boolean) => Promise<number>} add
 * @property {(file: Upload, lostTable?: number) => Promise<Loaded>} load
 * @property {(number: number, seen?: string) => Promise<TableState | null>} table null if it has the version `seen`
 * @property {(seen: TableState, memo: Memo, edit?: Edit) => Promise<TableState>} commit
 * @property {(seen: TableState, round: import("./play/round.js").Round) => Promise<Hint>} hint
 * @property {(seen: TableState) => Promise<TableState>} switchKind between real and virtual
 * @property {(seen: TableState) => Promise<void>} remove
 * @property {(number: number) => void} downloadLog
 * @property {(key: string) => void} downloadOther
 * @property {(number?: number) => Promise<ClassState>} sharedClass by default the latest
 * @property {(seen: ClassState, memo: ClassMemo) => Promise<ClassState>} commitClass
 * @property {(memo: ClassMemo, loaded: boolean) => Promise<void>} addClass
 * @property {(seen: ClassState) => void} downloadCalls
 */

/** @typedef {{action: string, value: string, fields: Record<string, string>, file?: Upload}} Press */

/**
 * @typedef {object} Page
 * @property {() => Promise<unknown>} read asks its store, and changes nothing. Null says that nothing is new
 * @property {(state: any) => Promise<void>} take
 * @property {(press: Press) => Promise<Place | void>} act may name a place to go to
 * @property {() => import("./play/machine.js").Box[]} boxes those whose labels `view` will draw
 * @property {() => import("./views/html.js").Html} view
 * @property {() => string} title
 */

export {};
