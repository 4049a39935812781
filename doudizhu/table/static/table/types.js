/** @file The shapes of a Dou Dizhu snapshot, as docs/api.md describes them, and of a table's scene. */

/** @typedef {{seat: number, type: string, points?: number}} Bid */
/** @typedef {{name: string, user_id: number | null, bot: string | null, bot_number: number | null}} Person */
/** @typedef {Person & {seat: number, total: number, scores: (number | null)[]}} MatchRow */
/** @typedef {{deals: number, sheet: number[][], players: MatchRow[]}} Match */
/** @typedef {{type: string, cards?: string[], as?: string, points?: number}} Move */

/** @typedef {{seats: number, hand_size: number, kitty_size: number, ranks_out: string}} Dealing */
/** @typedef {import("./rules/plays.js").Rules & Dealing & {deals_clumps: boolean, has_wild: boolean, has_allowance: boolean}} Variant */

/**
 * @typedef {object} Result
 * @property {boolean} landlord_won
 * @property {string[][]} hands
 * @property {number} base_stake
 * @property {number} bombs
 * @property {number} rockets
 * @property {"spring" | "anti_spring" | null} spring
 * @property {string | null} secret null while other tables have yet to play these cards
 * @property {string[]} values
 */

/**
 * @typedef {object} Deal
 * @property {string} [variant]
 * @property {string | null} [wild]
 * @property {string} phase
 * @property {number} turn
 * @property {number[]} waiting_for
 * @property {number | null} landlord
 * @property {number | null} [allowance] with two players, the cards that the farmer may have left
 * @property {string[]} actions
 * @property {Bid[]} bids
 * @property {(boolean | null)[]} doubles
 * @property {number} stake
 * @property {number} [base_stake]
 * @property {string[]} [doubled_by]
 * @property {number[] | null} [stakes]
 * @property {string[][]} history
 * @property {({as?: string} | null)[] | null} [readings]
 * @property {string[]} hand
 * @property {string[] | null} [open_hand]
 * @property {number[]} counts
 * @property {string[]} kitty
 * @property {number} redeals
 * @property {string} hash
 * @property {number[] | null} scores
 * @property {Result | null} result
 */

/**
 * @typedef {import("../lobby/js/room.js").Snapshot<Deal | null> & {
 *   deal_number: number,
 *   players: Person[],
 *   rating_changes: {rating: number, change: number}[] | null,
 *   has_newcomer: boolean,
 *   given: boolean,
 *   origin_url: string | null,
 *   next_hash: string | null,
 *   match: Match | null,
 *   rated: boolean,
 * }} Snapshot
 */

/** @typedef {import("../lobby/js/room.js").Room<Snapshot>} Room */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} avatar one of cardsite/js/avatar.js
 * @property {boolean} [isNew] whether they sat down after the deal on show
 * @property {string} [status] such as "Offline"
 * @property {string} [note] under the name, such as a total
 * @property {() => Node} [clock] makes the countdown, while the table waits for this player
 */

/**
 * A button of the turn.
 * @typedef {object} Choice
 * @property {string} key
 * @property {string} label
 * @property {() => unknown} run
 * @property {boolean} [isMain]
 * @property {boolean} [isOff] it looks disabled, and a press says why
 * @property {import("./rules/plays.js").Play} [reading] drawn as cards, in place of the label
 */

/**
 * All that a table shows at one moment.
 * @typedef {object} Scene
 * @property {Deal | null} deal
 * @property {(Player | null)[]} players by seat: two to four
 * @property {number | null} seat the viewer's, which is drawn nearest
 * @property {number} [bottom] another seat to draw nearest
 * @property {(string[] | null)[]} [hands] by seat, the cards that lie face up
 * @property {boolean} [counter]
 * @property {boolean} [hints] whether to offer the driver's hints
 * @property {string[]} [tags] short facts beside the stake, such as "Rated"
 * @property {number} [marked] an index of the history, which the list of plays highlights
 * @property {string} [advice] in place of the table's own words on what to do
 * @property {{text: string, tone?: "won", choices: Choice[]}} [interlude] in place of the turn
 */

/**
 * What a table asks of its page.
 * @typedef {object} Driver
 * @property {(move: Move & {turn: number}) => Promise<unknown>} [move] settles once the page has
 *   shown the move's effect, or refused it
 * @property {(deal: Deal, shown: number) => Promise<string[][]>} [hints] best first; an error is
 *   shown. The player has seen `shown` of them
 */

export {};
