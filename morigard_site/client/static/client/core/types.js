// Generated from the OpenAPI document by tools/client_types.py. Do not edit.
// To add a type, `@import` it from this file and run `make types`.
/**
 * @typedef {{cards: string[], weak_sides: WeakSide[], points: Estimate, sectors: Estimate,
 *   breach?: Breach | null}} Advice
 * @typedef {{ply: number, value: number, best_value: number, best: BestMove[]}} AnalysedMove
 * @typedef {{moves: AnalysedMove[], losing_plies: (number | null)[]}} Analysis
 * @typedef {{nonce: string, url: string, state: string, code_verifier: string}} Authorization
 * @typedef {{place: number, coins: number, boosters: number}} Award
 * @typedef {{sets: SetBadge[], seasons: SeasonBadge[]}} Badges
 * @typedef {{card: string, sector: number}} BestMove
 * @typedef {{player: Player, created_at: string}} Block
 * @typedef {{id: string, status: BoosterStatus, set: string, price: number, cards: Card[], rewards: Card[],
 *   proof: BoosterProof | null}} Booster
 * @typedef {{price: number, regular_price: number, sale_ends_at: string | null, left: number}} BoosterOffer
 * @typedef {{version: number, kind: string, contributions: Contribution[], pool: PoolCard[]}} BoosterProof
 * @typedef {"sealed" | "opened"} BoosterStatus
 * @typedef {{code: string, detail: string, cards: string[], sum: number, budget: number | null, excess: number}} Breach
 * @typedef {{race: Race, top: number, right: number, bottom: number, left: number, code: string, name: string,
 *   lore: string, tier: Tier, set: string, art: string, art_png: string}} Card
 * @typedef {{price: number, regular_price: number, sale_ends_at: string | null, code: string, name: string,
 *   cards: number, boosters: number, on_sale_from: string | null, on_sale: boolean, art: string | null}} CardSet
 * @typedef {{version: number, results: Card[]}} Catalog
 * @typedef {{mode: Mode, format: Format, open_hands: boolean, turn_seconds: number, host: Player, id: string,
 *   expires_at: string}} Challenge
 * @typedef {{before: Card, after: Card}} ChangedCard
 * @typedef {{sector: number, attack: number, bonus: number, defence: number, captured: boolean}} Clash
 * @typedef {{coins: number, amount: number, currency: string, decimals: number, provider: Provider,
 *   code: string}} CoinPack
 * @typedef {{cards: string[], selectable: string[], boosters_opened: number, races: Record<string, Progress>,
 *   sets?: SetProgress[]}} Collection
 * @typedef {{commitment: string, secret: string, nonce: string}} Contribution
 * @typedef {"board" | "resignation" | "timeout"} Ending
 * @typedef {{amount: number, balance_after: number, reason: EntryReason, promo_code: string | null,
 *   payment: string | null, created_at: string}} Entry
 * @typedef {"welcome" | "booster" | "match" | "support" | "promo" | "gift" | "payment" | "payment_reversal"} EntryReason
 * @typedef {{mean: number, low: number, high: number}} Estimate
 * @typedef {"single" | "duel"} Format
 * @typedef {{first: number, board: (Placed | null)[], score: number[]}} Game
 * @typedef {{coins: number, boosters: number, set: string | null}} Gift
 * @typedef {{name: string, cards: string[], id: string}} Hand
 * @typedef {{results: Identity[], has_password: boolean}} Identities
 * @typedef {{id: string, provider: string | null, title: string, subject: string, linked_at: string}} Identity
 * @typedef {{mode: Mode, format: Format, open_hands: boolean, turn_seconds: number, host: Player}} Invite
 * @typedef {{rank: number, player: Player, rating: number, opponents?: number, prize?: Award | null}} Leader
 * @typedef {{mode: Mode, format: Format, open_hands: boolean, turn_seconds: number, id: string, version: number,
 *   status: MatchStatus, opponent: Opponent, rated: boolean, unrated_reason: UnratedReason | Null,
 *   unpaid_reason: UnpaidReason | Null, weak_hand: boolean, release: number, moved_to: string | null,
 *   dropped: Breach | null, invite_code: string | null, invite_url: string | null, created_at: string,
 *   you: number | null, first: number | null, turn: number | null, ply: number, deadline: string | null, seats: Seat[],
 *   board: (Placed | null)[], score: number[], moves: Move[], result: Result | null, games: Game[],
 *   deals: Card[][][] | null, proof: MatchProof | null, reward: Reward | null, challenge: SentChallenge | null,
 *   rematch: Rematch | null}} Match
 * @typedef {{version: number, kind: string, contributions: Contribution[], deck: string[],
 *   chosen: boolean[]}} MatchProof
 * @typedef {"waiting" | "playing" | "finished" | "cancelled"} MatchStatus
 * @typedef {{id: string, username: string, is_guest: boolean, next_commitment: string}} Me
 * @typedef {{id: string, title: string, body: string, gift: Gift | null, claimed: boolean, received: Received | null,
 *   changed_cards: ChangedCard[], read: boolean, created_at: string, expires_at: string | null}} Message
 * @typedef {"basic" | "extended"} Mode
 * @typedef {{seat: number, card: string, sector: number, clashes: Clash[]}} Move
 * @typedef {{player: string, reason: ReportReason, text?: string, match?: string | null}} NewReport
 * @typedef {null} Null
 * @typedef {"invite" | "bot" | "queue"} Opponent
 * @typedef {{id: string, username: string, next_change_at: string | null}} OwnName
 * @typedef {{results: Leader[]}} OwnRanks
 * @typedef {{coins: number, amount: number, currency: string, decimals: number, provider: Provider, id: string,
 *   status: PaymentStatus, checkout_url: string | null, pack: string, credited: number, refunded: number,
 *   created_at: string, checked_at: string | null}} Payment
 * @typedef {"pending" | "cancelled" | "paid" | "partly_refunded" | "refunded" | "disputed" | "held"} PaymentStatus
 * @typedef {{card: Card, owner: number}} Placed
 * @typedef {{id: string, username: string}} Player
 * @typedef {{modes: Record<string, Standing>, total: Tally}} PlayerRecord
 * @typedef {{code: string, race: Race}} PoolCard
 * @typedef {{mode: Mode | Null, first_place: number, last_place: number, coins: number, boosters: number,
 *   set: string | null}} Prize
 * @typedef {{status: number, title: string, detail: string, code: string, errors?: Record<string, string[]>,
 *   token_ended?: boolean, reason?: string | null, ends_at?: string | null, contact?: string | null,
 *   is_guest?: boolean, data_token?: string, cards?: string[], sum?: number, budget?: number | null, excess?: number,
 *   balance?: number, needed?: number, price?: number, on_sale_from?: string, name_problem?: string,
 *   next_change_at?: string, ply?: number, match?: string, limit?: number, right?: string, rule?: string,
 *   period?: number, retry_after?: number}} Problem
 * @typedef {{id: string, username: string, record: PlayerRecord, badges: Badges}} Profile
 * @typedef {{owned: number, total: number, divine: boolean}} Progress
 * @typedef {"stripe" | "yookassa"} Provider
 * @typedef {{season: number | null, season_name: string | null, sets: string[], budget: number | null,
 *   max_divine: number}} QueueFormat
 * @typedef {"humans" | "undead" | "elves" | "mechanics"} Race
 * @typedef {{coins: number, boosters: string[]}} Received
 * @typedef {{id: string, offered_by: number, expires_at: string | null}} Rematch
 * @typedef {"name" | "farming" | "cheating" | "stalling" | "other"} ReportReason
 * @typedef {{winner: number | null, reason: Ending}} Result
 * @typedef {{coins: number, rating_before: number | null, rating_after: number | null}} Reward
 * @typedef {{id: number, name: string, status: SeasonStatus, starts_at: string, ends_at: string, format: SeasonFormat,
 *   prizes: Prize[], opponents_needed: number}} Season
 * @typedef {{season: number, name: string, mode: Mode, place: number}} SeasonBadge
 * @typedef {{sets: string[], budget: number | null}} SeasonFormat
 * @typedef {"announced" | "running" | "closing" | "finished"} SeasonStatus
 * @typedef {{player: Player | null, erased: boolean, bot: string | null, hand: Card[] | null}} Seat
 * @typedef {{to: Player, declined: boolean}} SentChallenge
 * @typedef {{token: string, player: Player}} Session
 * @typedef {{set: string, name: string}} SetBadge
 * @typedef {{code: string, owned: number, total: number, boosters_opened: number, complete: boolean}} SetProgress
 * @typedef {{booster: BoosterOffer, odds: Record<string, number>, coin_packs: CoinPack[]}} Shop
 * @typedef {"top" | "right" | "bottom" | "left"} Side
 * @typedef {{name: string, title: string, button: boolean}} SignInProvider
 * @typedef {{wins: number, draws: number, losses: number, rating: number, rank: number | null}} Standing
 * @typedef {{id: string, status: PaymentStatus, checkout_url: string}} StartedPayment
 * @typedef {{wins: number, draws: number, losses: number}} Tally
 * @typedef {"starter" | "booster" | "divine"} Tier
 * @typedef {{id: string, created_at: string, last_used_at: string, current: boolean}} Token
 * @typedef {"friendly" | "pair_limit" | "left" | "too_short" | "daily_cap"} UnpaidReason
 * @typedef {"friendly" | "guest" | "pair_limit" | "walkover"} UnratedReason
 * @typedef {{card: string, side: Side, beaten_by: number}} WeakSide
 */
export {};
