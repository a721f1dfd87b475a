// Plays a call's showdown, and holds back the rest of the screen until its last card has turned, so that nothing spoils it.
// Old TV browsers run this too: nothing newer than Chromium 68.

const slot = document.getElementById("showdown"), classes = document.body.classList;
const playOf = (part) => (part.firstElementChild ? part.firstElementChild.dataset.play : null);
const held = new Map();
let timers = [], showHeld = null;

export const heldPart = (name) => held.get(name);

function takeHeld() {
  const frame = Array.from(held.values(), (part) => part.outerHTML).join("");
  held.clear();
  classes.remove("in-suspense");
  return frame;
}

function release() {
  const frame = takeHeld();
  if (frame) showHeld(frame);
}

function lowerCurtain() {
  timers.forEach(clearTimeout);
  classes.remove("in-showdown");
}

export function endShowdown() {
  lowerCurtain();
  release();
}

function begin(endsTheGame) {
  const times = slot.firstElementChild.dataset;
  classes.add("in-showdown", "in-suspense");
  timers = [setTimeout(endShowdown, times.length)];
  if (!endsTheGame) timers.push(setTimeout(release, times.known));
}

// Returns what may be shown of a frame now. The rest is given to `show` in its time.
export function unspoilt(frame, show) {
  const box = document.createElement("template");
  box.innerHTML = frame;
  const parts = Array.from(box.content.children), named = (name) => parts.find((part) => part.id === name);
  const staged = named("showdown"), isNew = staged && playOf(staged) !== playOf(slot);
  if (!staged && !classes.contains("in-suspense")) return frame;
  showHeld = show;
  // These give nothing away: a refusal has no mark, and polling needs the version.
  const harmless = parts.filter((part) => !part.dataset.mark || part.id === "version");
  for (const part of parts) if (part !== staged && !harmless.includes(part)) held.set(part.id, part);
  if (isNew) {
    lowerCurtain();
    classes.remove("in-suspense");
    slot.innerHTML = staged.innerHTML;
    void slot.offsetWidth; // so that the animations start afresh
    const endsTheGame = Boolean(named("result") && named("result").firstElementChild);
    if (playOf(slot)) {
      begin(endsTheGame);
      slot.dispatchEvent(new CustomEvent("showdown", { bubbles: true }));
    }
  }
  return (classes.contains("in-suspense") ? "" : takeHeld()) + harmless.map((part) => part.outerHTML).join("");
}
