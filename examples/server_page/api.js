// Talking to the server.

import { $, update } from "./dom.js";

export const [gameId, token] = location.hash.slice(1).split("/"); // A fragment is in no access log.
const NO_ANSWER = new Error("The server did not answer, so your last click may not have counted.");

/** Return the server's answer, or throw an error. If the server said why, it has a `refusal`. */
export async function request(path, body, seconds = 10) {
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(seconds * 1000),
  }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  $("#offline").hidden = answer && response.status < 500;
  if (!$("#offline").hidden) throw NO_ANSWER;
  if (!response.ok) throw Object.assign(new Error(answer.detail), { refusal: answer });
  return answer;
}

/** Show an error until the user closes it, or asks for something else. */
const report = (error) => update($("#problem span"), error?.message);
$("#problem button").onclick = () => report(null);

let queue = Promise.resolve();

/** Run tasks one at a time, so that an old answer never replaces a newer one. */
export const enqueue = (task) =>
  (queue = queue.then(task).catch((error) => error !== NO_ANSWER && report(error)));

export const isBusy = () => !$("#busy").hidden;

/** Run a task that the user asked for. Until it ends, a sign shows, and no other is accepted. */
export async function act(task) {
  if (isBusy()) return;
  report(null);
  $("#busy").hidden = false;
  await enqueue(() => task().catch(report));
  $("#busy").hidden = true;
}
