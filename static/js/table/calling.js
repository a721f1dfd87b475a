// On a shared device, a call waits a moment, so that someone else can call too, or a slip can be taken back.
import { send } from "./moves.js";

const DOUBLE_TAP_MS = 350;
const controls = document.getElementById("controls"), form = document.getElementById("move");
let pending = null, timer, lastTap = {};

function show() {
  const isCalling = pending?.step === Number(form.elements.step?.value), words = controls.querySelector(".calling span");
  if (!words) return;
  for (const button of controls.querySelectorAll("[data-calls]")) {
    button.setAttribute("aria-pressed", isCalling && pending.callers.includes(Number(button.dataset.calls)));
  }
  for (const button of controls.querySelectorAll("#let-go, [data-lifts]")) button.disabled = isCalling;
  words.hidden = !isCalling;
}

function finish() {
  send(pending);
  pending = null;
  show();
}

controls.addEventListener("click", (event) => {
  const button = event.target.closest("[data-calls]");
  if (!button || (button === lastTap.button && event.timeStamp - lastTap.at < DOUBLE_TAP_MS)) return;
  lastTap = { button, at: event.timeStamp };
  const fields = new FormData(form), step = Number(fields.get("step")), seat = Number(button.dataset.calls);
  const before = pending?.step === step ? pending.callers : [];
  const callers = before.includes(seat) ? before.filter((other) => other !== seat) : [...before, seat];
  pending = callers.length ? { step, move: "call", seats: fields.getAll("seats").map(Number), callers } : null;
  clearTimeout(timer);
  show();
  if (!pending) return;
  const pause = Number(button.parentElement.dataset.pause);
  timer = setTimeout(finish, pause);
  controls.querySelector(".calling span").animate([{ backgroundSize: "100% 4px" }, { backgroundSize: "0 4px" }], pause);
});
new MutationObserver(show).observe(controls, { childList: true });
