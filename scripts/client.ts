// Starts a game of Oklahoma. generate_clients.py makes api.ts, and then compiles and runs this.
import createClient from "openapi-fetch";
import type { paths } from "./api.js";

declare const process: { argv: string[] };

const client = createClient<paths>({ baseUrl: process.argv[2] });
const made = await client.POST("/games", {
  body: { names: ["Ann", "Bob"], rules: { preset: "oklahoma" } },
});
if (!made.data) throw new Error(JSON.stringify(made.error));

const screen = await client.GET("/games/{game_id}", {
  params: { path: { game_id: made.data.id } },
  headers: { Authorization: `Bearer ${made.data.tokens[0]}` },
});
if (!screen.data) throw new Error(JSON.stringify(screen.error));

const { rules } = screen.data.game;
const limit: number = rules.knock_limit;
const oklahoma: boolean = rules.oklahoma;
if (!oklahoma || limit !== 10) throw new Error(`not Oklahoma: ${JSON.stringify(rules)}`);
