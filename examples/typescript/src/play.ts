import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { connect, ok, type Schemas } from "./api.js";
import { changes } from "./events.js";

type Match = Schemas["Match"];

const THINKING_MS = 500; // so that a person can follow the match

const server = (process.argv[2] ?? "http://127.0.0.1:8000").replace(/\/$/, "");
const { token } = await ok(connect(server).POST("/api/v1/auth/guest"));
const api = connect(server, token);

const paramsFor = (id: string) => ({ path: { id }, query: { lore: false } });
const fetchMatch = (id: string) => ok(api.GET("/api/v1/matches/{id}", { params: paramsFor(id) }));

/** Puts the first card of the hand on the first free sector. The `ply` makes a move safe to repeat. */
async function move(match: Match): Promise<Match> {
  const [card] = match.seats[match.you ?? 0].hand ?? [];
  const body = { card: card.code, sector: match.board.indexOf(null), ply: match.ply };
  await sleep(THINKING_MS);
  const { data } = await api.POST("/api/v1/matches/{id}/moves", { params: paramsFor(match.id), body });
  return data ?? fetchMatch(match.id); // it may have ended on time meanwhile
}

function printMoves(match: Match, from: number): void {
  for (const { seat, sector, clashes } of match.moves.slice(from)) {
    const who = seat === match.you ? "You put" : "The bot puts";
    const captures = clashes.filter((clash) => clash.captured).length;
    console.log(`${who} ${match.board[sector]?.card.name} on sector ${sector}, capturing ${captures}.`);
  }
}

let match = await ok(
  api.POST("/api/v1/matches", {
    params: { header: { "Idempotency-Key": randomUUID() } },
    body: { opponent: "bot", level: "easy" },
  }),
);
console.log(`Match ${match.id} begins.`);

let printed = 0;
for await (const change of changes(server, token, () => console.log("The stream is lost. Reconnecting."))) {
  if (change.topic !== "match" || change.id !== match.id) continue;
  // An event carries no state. One for a version that is held already, such as after one's own move, needs no fetch.
  if (change.version > match.version) match = await fetchMatch(match.id);
  if (match.status === "playing" && match.turn === match.you) match = await move(match);
  printMoves(match, printed);
  printed = match.moves.length;
  if (match.status !== "playing") break;
}
console.log(`${match.result?.winner === match.you ? "You win" : "The bot wins"}, ${match.score.join(":")}.`);
