// On a shared device, lays one person's cards over the public table, and takes them out of the page again.
// Taking them out needs no network, as the public parts that they cover are kept here.
import { endShowdown } from "../showdown.js";
import { swap } from "./live.js";

const UNTOUCHED_MS = 30000, TO_SEE_THE_DRAW_MS = 4000;
const table = document.querySelector(".table"), byId = (id) => document.getElementById(id);
const covered = new Map();
let seat = null, latest = 0, isLayingOver = false, untouched, lingering;

const asFrame = (id, part) => `<div id="${id}" hx-swap-oob="innerHTML" data-mark="${part.dataset.mark}">${part.innerHTML}</div>`;
const untick = () => document.querySelectorAll("#hand input").forEach((box) => (box.checked = false));

// A screen reader would say these to the whole room.
function setSilent(isSilent) {
  for (const id of ["next", "tips", "out_of_turn"]) byId(id).setAttribute("aria-live", isSilent ? "off" : "polite");
}

async function fetchHand() {
  const request = ++latest, headers = { "X-Language": document.documentElement.lang };
  const frame = await fetch(`${location.pathname}hand/${seat}/`, { headers })
    .then((answer) => (answer.status === 200 ? answer.text() : ""))
    .catch(() => ((byId("offline").hidden = false), ""));
  if (request !== latest) return;
  if (!frame) return fall();
  table.dataset.lifted = seat;
  setSilent(true);
  isLayingOver = true;
  swap(frame);
  isLayingOver = false;
}

function lift(number) {
  fall();
  endShowdown();
  seat = number;
  touched();
  fetchHand();
}

function fall() {
  const frame = [...covered.values()].join("");
  seat = null;
  latest += 1; // so that a hand on its way is never shown
  covered.clear();
  clearTimeout(lingering);
  if (!frame) return;
  untick();
  swap(frame);
  delete table.dataset.lifted;
  setSilent(false);
}

function touched() {
  clearTimeout(untouched);
  if (seat !== null) untouched = setTimeout(fall, UNTOUCHED_MS);
}

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (isLayingOver && !covered.has(target.id)) covered.set(target.id, asFrame(target.id, target));
  if (isLayingOver || !covered.has(target.id)) return;
  covered.set(target.id, asFrame(target.id, fragment));
  event.preventDefault();
  event.stopPropagation();
}, true);

let wasShared = Boolean(byId("shared").textContent);
new MutationObserver(() => {
  const isShared = Boolean(byId("shared").textContent);
  if (isShared && !wasShared) byId("log-lines").textContent = ""; // it showed one person's own plays
  wasShared = isShared;
  if (seat !== null) (isShared ? fetchHand : fall)();
}).observe(byId("shared"), { childList: true });

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-lifts]:enabled")) lift(target.closest("[data-lifts]").dataset.lifts);
  else if (target.closest("[data-hides]")) fall();
});
document.addEventListener("moved", ({ detail }) => {
  if (detail.move === "peek") return; // the card that was seen has still to be played
  if (detail.move === "pick_up" || !document.querySelector("[data-lingers]")) return fall();
  // Where a drawn card can be added, the cards stay for a moment, whether or not there is one to add.
  clearTimeout(lingering);
  lingering = setTimeout(fall, TO_SEE_THE_DRAW_MS);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && fall());
for (const touch of ["pointerdown", "keydown", "input"]) addEventListener(touch, touched, true);
// A phone takes the picture for its app switcher as the page loses focus, which is before it is hidden.
for (const leaving of ["blur", "pagehide"]) addEventListener(leaving, fall);
document.addEventListener("visibilitychange", () => document.hidden && fall());
