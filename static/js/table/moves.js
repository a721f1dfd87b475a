// Sends moves: over the socket when it is up, otherwise as a post. Nothing is queued for later.

import { post, socket } from "./live.js";

const DOUBLE_TAP_MS = 400;
const form = document.getElementById("move");

export function send(move) {
  if (socket.isOpen()) socket.send(JSON.stringify(move));
  else post(form, move);
  document.getElementById("note").replaceChildren();
  document.dispatchEvent(new CustomEvent("moved", { detail: move }));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", (event) => {
  const button = event.target.closest("button[name=move]:enabled");
  if (!button) return;
  const fields = new FormData(form);
  const [kind, position] = button.value.split(":");
  const move = { step: Number(fields.get("step")), move: kind, cards: fields.getAll("cards") };
  if (fields.has("claim")) move.claim = fields.get("claim");
  if (fields.has("seats")) move.seats = fields.getAll("seats").map(Number);
  if (position) move.position = Number(position);
  send(move);
});

// These buttons lie outside the form, and each carries its whole move.
let lastSent = -Infinity;
document.addEventListener("click", ({ target, timeStamp }) => {
  const whole = target.closest("[data-move]")?.dataset.move;
  if (!whole || timeStamp - lastSent < DOUBLE_TAP_MS) return;
  lastSent = timeStamp;
  send(JSON.parse(whole));
});
