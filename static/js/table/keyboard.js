// Playing by keyboard: shortcuts, and focus that is never lost to an update.

import { latinKey } from "../latin-keys.js";
import "./live.js"; // its listener must run first, as it decides `shouldSwap`

const BUTTONS = {
  p: "#play, #choose", s: "#pass", c: "#call", l: "#let-go", u: "#pick-up", f: "#hand button", h: "#ask-hint",
  i: "#interject", g: "#chance-it",
};
const OPEN_DIALOG = ".dialog:not([hidden])";
const cards = () => [...document.querySelectorAll("#hand input:enabled")];

// The letters on the court cards differ from one language to another.
const rankLettered = (key) =>
  cards().find((box) => box.parentElement.querySelector(".card b").textContent.toLowerCase() === key)?.value[0];

// Each press adds one more card of the rank; once all are picked, it puts them back.
function pick(rank) {
  const ofRank = cards().filter((box) => box.value[0] === rank);
  const next = ofRank.find((box) => !box.checked);
  for (const box of next ? [next] : ofRank) box.click();
  (next ?? ofRank[0])?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector(OPEN_DIALOG) || event.target.closest("textarea, [type=text]")) return;
  const key = latinKey(event), along = { arrowleft: -1, arrowright: 1 }[key];
  if (along && event.target.type !== "radio") {
    const all = cards();
    all[(all.indexOf(event.target) + along + all.length) % all.length]?.focus();
  } else if (key === "enter" && event.target.matches("#move input")) {
    event.preventDefault(); // or it would press the form's first button, which may be Cheat!
    document.querySelector(BUTTONS.p)?.click();
  } else if (document.documentElement.classList.contains("shortcuts") && !event.repeat) {
    if (/^\d$/.test(key)) event.preventDefault(); // on AZERTY, the 4 would open Firefox's search
    if (rankLettered(key)) pick(rankLettered(key));
    else if (BUTTONS[key]) document.querySelector(BUTTONS[key])?.click();
    else if (key === "0" || key === "x") pick(key === "0" ? "T" : "X");
  }
});

// When an update removes the focused element, focus goes to the box around the buttons. On a button itself, a second
// key press could answer the next question.
let hadFocus = false;
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  hadFocus ||= detail.shouldSwap && detail.target.contains(document.activeElement);
});
new MutationObserver(() => {
  const focused = document.activeElement;
  const lost = focused === document.body ? hadFocus : !focused.getClientRects().length;
  hadFocus = false;
  if (!lost) return;
  const homes = document.querySelectorAll(`${OPEN_DIALOG} button, #controls, .quiz[tabindex], #result, #start`);
  const shown = [...homes].filter((home) => home.getClientRects().length);
  (shown.find((home) => home.closest(".dialog")) ?? shown[0])?.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true });
