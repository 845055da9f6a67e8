// Plays one round of Rummy against two bots: npm start -- http://127.0.0.1:8000
import createClient from "openapi-fetch";
import type { components, paths } from "./generated/api.js";

type Schemas = components["schemas"];

const baseUrl = process.argv[2] ?? "http://127.0.0.1:8000";

/** Every try has the same key, so a move whose answer was lost is not made twice. */
async function retrying(request: Request): Promise<Response> {
  request.headers.set("Idempotency-Key", crypto.randomUUID());
  for (;;) {
    let seconds = 1;
    try {
      const answer = await fetch(request.clone());
      await answer.clone().arrayBuffer(); // A connection can also break in mid-answer.
      if (![429, 502, 503, 504].includes(answer.status)) return answer;
      seconds = Number(answer.headers.get("Retry-After")) || 1;
    } catch (error) {
      console.error(`Waiting for ${baseUrl}: ${error}`);
    }
    await new Promise((resolve) => setTimeout(resolve, seconds * 1000));
  }
}

function ok<T>(answer: { data?: T; error?: Schemas["ProblemDocument"] }): T {
  if (answer.data === undefined) throw new Error(answer.error?.detail);
  return answer.data;
}

/** Boards, moves and events are tagged unions, so one comparison narrows each of them. */
function choose(view: Schemas["View"]): Schemas["Move"] | undefined {
  const moves = view.legal_moves;
  const needsSets = view.board?.game === "rummy" && view.board.contract.sets > 0;
  return (
    moves.find((move) => move.type === "go_down" && needsSets) ??
    moves.find((move) => move.type === "draw" && move.from === "main") ??
    moves.find((move) => move.type === "lay_off" || move.type === "pass") ??
    moves.at(-1)
  );
}

const settings = { baseUrl, fetch: retrying };
const { token } = ok(await createClient<paths>(settings).POST("/v1/players", { body: { name: "North" } }));
const client = createClient<paths>({ ...settings, headers: { Authorization: `Bearer ${token}` } });
let view = ok(await client.POST("/v1/games", { body: { game: "rummy", options: { rounds: 1 } } }));
const path = { id: view.id };
for (const level of ["easy", "normal"] as const) {
  ok(await client.POST("/v1/games/{id}/bots", { params: { path }, body: { level, delay_ms: 0 } }));
}
view = ok(await client.POST("/v1/games/{id}/start", { params: { path } }));

while (view.status !== "finished") {
  const body = choose(view);
  if (body) {
    const answer = await client.POST("/v1/games/{id}/moves", { params: { path }, body });
    if (answer.response.status !== 409) ok(answer);
  }
  view = ok(await client.GET("/v1/games/{id}", { params: { path, query: { wait: 30 } } }));
}

const query = { after: view.seq - 1 };
for (const event of ok(await client.GET("/v1/games/{id}/events", { params: { path, query } })).events) {
  if (event.type === "game_finished") console.log(`finished ${view.id} ${event.totals.join(" ")}`);
}
