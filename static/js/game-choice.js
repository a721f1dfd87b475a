// Shows only the choices that go with the chosen game, and keeps its way to play and its rules in step.

import { showMagic } from "./magic-row.js";

const form = document.querySelector(".games").form;
const field = (name) => form.elements[`${form.elements.game.value}_${name}`];
const rulesOf = (way) => Object.entries(JSON.parse(way.dataset.rules));

// The way that the rules now are. Changes of your own are kept, so that you can look at another way and come back.
function matchWay() {
  const ways = [...field("way")], own = ways.pop();
  const matching = ways.filter((way) => rulesOf(way).every(([name, text]) => field(name).value === text));
  if (matching.some((way) => way.checked)) return;
  (matching[0] ?? own).checked = true;
  if (matching.length) return;
  own.dataset.rules = JSON.stringify(Object.fromEntries(rulesOf(ways[0]).map(([name]) => [name, field(name).value])));
  own.closest("label").hidden = false;
}

// So that last time's choices can be read without opening them.
function sumUpOpponents() {
  const labels = [...form.querySelectorAll(":is([name=opponents], [name=level]):checked")].map((box) => box.labels[0].textContent.trim());
  form.querySelector(".against small")?.replaceChildren(labels.join(" · "));
}

function update() {
  matchWay();
  showMagic(field("powers"), field("in_order"), field("wild_jokers")?.value === "True");

  const chosen = new FormData(form), opponents = chosen.getAll("opponents");
  const seats = opponents.length ? String(opponents.length + 1) : form.dataset.seats;
  const { absentLevels } = form.querySelector(".games :checked").closest("label").dataset;
  const showIf = (selector, wanted) => form.querySelectorAll(selector).forEach((each) => (each.hidden = !wanted(each)));

  showIf("[data-game]", ({ dataset }) => dataset.game === chosen.get("game"));
  // A lone way to play is no choice, until house rules make a second.
  const ways = field("way")[0].closest("fieldset");
  ways.hidden = ways.querySelectorAll("label:not([hidden])").length < 2;
  showIf("[data-way]", ({ dataset }) => dataset.way === field("way").value && !dataset.suits?.split(" ").includes(seats));
  // Nobody draws when the hand is all the cards, which it also is for two players unless they choose otherwise.
  const hand = field("hand")?.value, dealsAll = hand === "all" || (hand === "None" && seats === "2");
  if (field("draw")) field("draw")[0].closest("fieldset").hidden = dealsAll;
  showIf(".own-levels", () => chosen.get("level") === "each");
  const levels = chosen.get("level") === "each" ? opponents.map((name) => chosen.get(name)) : [chosen.get("level")];
  showIf(".venue", () => levels.includes("venue-1"));
  showIf("[data-character]", ({ dataset }) => opponents.includes(dataset.character));
  sumUpOpponents();
  showIf(".segments label", ({ control }) => control.checked || !absentLevels.split(" ").includes(control.value));
}

form.addEventListener("change", ({ target }) => {
  if (target.dataset.rules) for (const [name, text] of rulesOf(target)) field(name).value = text;
  update();
});
form.elements.rules_name.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  form.elements.remember.click();
});
addEventListener("pageshow", () => setTimeout(update)); // Back restores the choices without a change event
if (!form.elements.game.value) form.elements.game[0].checked = true;
update();
// A linked set of rules comes after the usual ways, so it would be out of sight.
const isLinked = new URLSearchParams(location.search).has("rules");
if (isLinked) form.querySelector(`[name=${form.elements.game.value}_way]:checked`)?.scrollIntoView({ block: "center" });
