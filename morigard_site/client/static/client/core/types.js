/**
 * The API's shapes, as far as the client reads them. The reference is at /api/docs.
 *
 * @typedef {"humans" | "undead" | "elves" | "mechanics"} Race
 * @typedef {"top" | "right" | "bottom" | "left"} Side
 * @typedef {"basic" | "extended"} Mode
 * @typedef {"easy" | "normal" | "hard"} Level
 * @typedef {{code: string, name: string, lore?: string, race: Race, tier: "starter" | "booster" | "divine",
 *   top: number, right: number, bottom: number, left: number, art: string}} Card
 * @typedef {{version: number, results: Card[]}} Catalog
 * @typedef {{id: string, username: string}} Player
 * @typedef {Player & {is_guest: boolean, next_commitment: string}} Me
 * @typedef {{owned: number, total: number, divine: boolean}} Progress
 * @typedef {{cards: string[], selectable: string[], boosters_opened: number, races: Record<Race, Progress>}} Collection
 * @typedef {{id: string, name: string, cards: string[]}} Hand
 *
 * @typedef {{commitment: string, secret: string, nonce: string}} Contribution
 * @typedef {{code: string, race: string}} PoolCard
 * @typedef {{id: string, status: "sealed" | "opened", cards: Card[], rewards: Card[],
 *   proof: {version: number, contributions: Contribution[], pool: PoolCard[]} | null}} Booster
 * @typedef {{code: string, coins: number, amount: number, currency: string}} Pack
 * @typedef {{booster: {price: number, left: number}, odds: Record<string, number>, coin_packs: Pack[]}} Shop
 *
 * @typedef {({card: Card, owner: number} | null)[]} Board
 * @typedef {{sector: number, attack: number, bonus: number, defence: number, captured: boolean}} Clash
 * @typedef {{seat: number, card: string, sector: number, clashes: Clash[]}} Move
 * @typedef {{seat: number, card: Card, sector: number, clashes: Clash[]}} Play A move with its whole card.
 * @typedef {{player: Player | null, bot: Level | null, hand: Card[] | null}} Seat
 * @typedef {{mode: Mode, format: "single" | "duel", open_hands: boolean, turn_seconds: number}} Terms
 * @typedef {Terms & {id: string, version: number, status: "waiting" | "playing" | "finished" | "cancelled",
 *   opponent: "invite" | "bot" | "queue", rated: boolean, release: number, moved_to: string | null,
 *   invite_code: string | null, created_at: string, you: number | null, first: number | null, turn: number | null,
 *   ply: number, deadline: string | null, seats: Seat[], score: number[], moves: Move[],
 *   games: {first: number, board: Board, score: number[]}[],
 *   result: {winner: number | null, reason: "board" | "resignation" | "timeout"} | null, deals: Card[][][] | null,
 *   proof: {version: number, contributions: Contribution[], deck: string[], chosen: boolean[]} | null,
 *   reward: {coins: number, rating_before: number | null, rating_after: number | null} | null,
 *   rematch: {id: string, offered_by: number} | null}} Match
 * @typedef {{ply: number, value: number, best_value: number, best: {card: string, sector: number}[]}} Judgement
 * @typedef {{moves: Judgement[], losing_plies: (number | null)[]}} Analysis
 * @typedef {{mean: number, low: number, high: number}} Estimate
 * @typedef {{cards: string[], weak_sides: {card: string, side: Side, beaten_by: number}[], points: Estimate,
 *   sectors: Estimate}} Advice
 *
 * @typedef {object} Visit What a screen is given.
 * @property {string} route The first part of the address.
 * @property {string} id The second, or "".
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal Fires when the player leaves.
 */
export {};
