// Picking cards: chooses the claim that fits them, names the Play button, and keeps ticks when the hand is redrawn.

const form = document.getElementById("move");
const boxes = () => [...form.querySelectorAll("#hand input")];
// With two packs, twins share a value but not an id.
const tickedBoxes = () => boxes().filter((box) => box.checked);
const ticked = () => tickedBoxes().map((box) => box.value);
const tickedIds = () => tickedBoxes().map((box) => box.id);
const step = () => form.elements.step?.value;
const count = (cards, card) => cards.filter((one) => one === card).length;
const holds = (all, some) => some.every((card) => count(some, card) <= count(all, card));
let kept = [], sentAt = null, chosenClaim = {}, oldestFirst = [];

function labelPlayButton(button, cards) {
  const offers = JSON.parse(button.dataset.offers);
  const fitting = offers.filter((offer) => cards.every((card) => offer.cards?.includes(card) ?? true));
  const truths = (offer) => cards.filter((card) => offer.true.includes(card)).length;
  const offer =
    fitting.find((offer) => chosenClaim.step === step() && offer.claim === chosenClaim.claim) ??
    fitting.reduce((best, other) => (truths(other) > truths(best) ? other : best), fitting[0]);
  for (const radio of form.querySelectorAll("[name=claim][type=radio]")) {
    radio.checked = radio.value === offer?.claim && (cards.length > 0 || chosenClaim.step === step());
    radio.disabled = !fitting.some((offer) => offer.claim === radio.value);
  }
  const label = offer?.labels[cards.length - 1];
  // Face-up cards go only with the whole hand.
  const skipsHand = offer?.first && !holds(offer.first, cards) && !holds(cards, offer.first);
  button.disabled = !label || skipsHand || "wait" in button.dataset;
  button.dataset.plain ??= button.textContent;
  button.textContent = label ?? (offer && cards.length ? offer.tooMany : button.dataset.plain);
  return fitting.length > 0;
}

// In the swap, one card too many takes the place of the one that has been ticked longest.
function makeRoom(count, lastTouched) {
  const now = tickedIds();
  oldestFirst = [...new Set([...oldestFirst.filter((id) => now.includes(id)), ...now])];
  if (lastTouched && now.length > count) document.getElementById(oldestFirst.shift()).checked = false;
}

function update(lastTouched) {
  const play = document.getElementById("play"), choose = document.getElementById("choose");
  if (choose) makeRoom(Number(choose.dataset.count), lastTouched);
  if (choose) choose.disabled = ticked().length !== Number(choose.dataset.count);
  if (!play || labelPlayButton(play, ticked()) || !lastTouched) return;
  // The ticked cards cannot be played together, so keep only the one that was just ticked.
  for (const box of boxes()) box.checked = box === lastTouched;
  labelPlayButton(play, ticked());
}

function markDueRanks() {
  const ranks = form.querySelector("[data-marked]")?.dataset.marked.split(" ") ?? [];
  for (const label of form.querySelectorAll("[data-rank]")) {
    label.classList.toggle("marked", ranks.includes(label.dataset.rank));
  }
}

// Under first shout, the next player's buttons stay disabled for a moment, so that the others have time to call.
function holdBack() {
  for (const button of form.querySelectorAll("button[data-wait]:not([data-held])")) {
    button.dataset.held = button.disabled = true;
    setTimeout(() => { delete button.dataset.wait; button.disabled = false; update(); }, button.dataset.wait);
  }
}

form.addEventListener("click", ({ target }) => {
  if (target.name === "claim") chosenClaim = { step: step(), claim: target.value };
});
form.addEventListener("input", ({ target }) => update(target.name === "cards" && target));
form.addEventListener("click", ({ target }) => target.name === "claim" && update());
document.addEventListener("moved", ({ detail }) => {
  if (["play", "choose", "jump", "add"].includes(detail.move)) sentAt = step();
});
document.addEventListener("reconnected", () => update());

document.addEventListener("hint", ({ detail }) => {
  if (String(detail.step) !== step() || !detail.cards.length) return;
  for (const box of boxes()) box.checked = false;
  for (const card of detail.cards) {
    const box = boxes().find((box) => box.value === card && !box.checked);
    if (box) box.checked = true;
  }
  chosenClaim = { step: step(), claim: detail.claim };
  update();
});

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  if (detail.target.id === "hand") kept = tickedIds();
});

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id === "hand" && detail.shouldSwap && !boxes().some((box) => box.defaultChecked)) {
    for (const box of boxes()) box.checked = kept.includes(box.id) && !box.disabled;
  }
  // Cards that were played may come straight back with the pile, and should not come back ticked.
  if (sentAt !== null && sentAt !== step()) {
    for (const box of boxes()) box.checked = false;
    sentAt = null;
  }
  markDueRanks();
  holdBack();
  update();
});

markDueRanks();
holdBack();
update();
