// Shows each tip once in this browser for each kind of game, for as long as the question that it came with is open.

const slot = document.getElementById("tips"), here = location.pathname;
// Each person on a shared device has their own.
const person = () => document.querySelector("#whose [data-person]")?.dataset.person;
const key = () => ["tips", document.getElementById("game").textContent, person()].filter(Boolean).join(" ");
// `seen` maps each tip to the table that showed it. After a move there it maps to EVERYWHERE, and is never shown again.
// So opening a table and leaving without playing uses up no tips.
const EVERYWHERE = "*";
const seenBy = {};
let seen = {}, showing = history.state?.tip ?? {}; // a reload keeps the tip that was being read

function remember(more) {
  try {
    seen = { ...seenBy[key()], ...JSON.parse(localStorage.getItem(key())), ...more };
    localStorage.setItem(key(), JSON.stringify(seen));
  } catch (blocked) {
    seen = { ...seenBy[key()], ...more };
  }
  seenBy[key()] = seen;
}

function show() {
  const tips = [...slot.children];
  if (tips.length) remember({}); // another tab may have shown some
  const tip =
    tips.find(({ dataset }) => dataset.tip === showing.tip && dataset.step === showing.step) ??
    tips.find(({ dataset }) => ![here, EVERYWHERE].includes(seen[dataset.tip]));
  slot.hidden = !tip;
  if (!tip) return;
  tip.hidden = false;
  showing = { ...tip.dataset };
  history.replaceState({ tip: showing }, "");
  remember({ [showing.tip]: here });
}

document.addEventListener("moved", () => {
  remember({});
  const shownHere = Object.keys(seen).filter((tip) => seen[tip] === here);
  remember(Object.fromEntries(shownHere.map((tip) => [tip, EVERYWHERE])));
}, true); // before a shared device's curtain falls
document.addEventListener("hint", () => (slot.hidden = true)); // the hint may contradict the tip
new MutationObserver(show).observe(slot, { childList: true });
show();
