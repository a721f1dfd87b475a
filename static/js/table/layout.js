// Gives the style sheets the table's layout and the sizes of its parts, as older phones lack the CSS to work them out.

const table = document.querySelector(".table"), felt = table.querySelector(".felt");
const centre = table.querySelector(".centre"), middle = document.getElementById("middle");
const controls = document.getElementById("controls");
const ROOM_FOR_REMARKS = 190, ROOM_FOR_CAPTIONS = 130;
// The steps of squeeze.css, and which half of a phone on its side each makes room in.
const SHRINKING = { spacing: "both", seats: "table", hand: "yours", faces: "table", cards: "yours" };
const HIDING = { extras: "both", laid: "table" };
const LARGE_TEXT = 20;

document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id === "layout") table.dataset.layout = detail.target.textContent;
});

const part = (selector) => felt.querySelector(selector);
const halves = { table: [felt, ...[".seats", ".notes", "#quiz"].map(part)], yours: ["#move", "#hand", "#result"].map(part) };
halves.both = [...halves.table, ...halves.yours];
const spills = (box) => box.scrollHeight > box.clientHeight + 1 && getComputedStyle(box).overflowY === "auto";
const isSideways = () => getComputedStyle(felt).display === "grid";

// A browser counts whatever is sliding in or out as overflow. So each such animation is put at its end while the boxes
// are measured, and put back before anything is drawn.
function overflows(...boxes) {
  const moves = ({ effect }) => effect.getKeyframes().some((keyframe) => "transform" in keyframe);
  const inFlight = felt.getAnimations({ subtree: true }).filter(moves).map((animation) => [animation, animation.currentTime]);
  for (const [animation] of inFlight) animation.currentTime = animation.effect.getComputedTiming().endTime;
  const found = boxes.some(spills);
  for (const [animation, time] of inFlight) animation.currentTime = time;
  return found;
}

function measureParts() {
  if (isSideways()) {
    part(".aids").style.setProperty("--talk", `${part(".talk").offsetHeight}px`);
    const above = table.matches("[data-layout~=table-cards]") ? part(".aids").offsetHeight : 0;
    part("#move").style.maxHeight = `max(7rem, 100% - ${part(".talk").offsetHeight + above}px)`;
  } else part("#move").style.maxHeight = "";
  middle.style.minHeight = "";
  centre.classList.toggle("cramped", centre.clientHeight <= ROOM_FOR_REMARKS);
  centre.classList.toggle("tiny", centre.clientHeight <= ROOM_FOR_CAPTIONS);
  middle.style.setProperty("--width", `${middle.clientWidth}px`);
  middle.style.setProperty("--height", `${middle.clientHeight}px`);
  // Words stop shrinking before the pile does.
  const needed = Math.max(0, ...Array.from(middle.querySelectorAll(".pile, .bubble, .due, .shown"), (one) => one.offsetHeight));
  middle.style.minHeight = `${needed + 4}px`;
}

function squeeze(steps) {
  for (const [step, half] of Object.entries(steps)) {
    if (!overflows(...halves[isSideways() ? half : "both"])) continue;
    table.classList.add(`squeeze-${step}`);
    measureParts();
  }
}

function relax(steps) {
  table.classList.remove(...Object.keys(steps).map((step) => `squeeze-${step}`));
  measureParts();
}

export function fit() {
  const scrolled = part("#hand").scrollTop;
  part("#hand").classList.remove("scrolls");
  relax({ ...SHRINKING, ...HIDING });
  // Someone who has asked for large text would rather scroll.
  if (parseFloat(getComputedStyle(document.documentElement).fontSize) <= LARGE_TEXT) squeeze({ ...SHRINKING, ...HIDING });
  if (!overflows(part("#hand"))) return;
  relax(HIDING); // the hand scrolls anyway
  part("#hand").classList.add("scrolls");
  part("#hand").scrollTop = scrolled;
}

// It waits for the next frame, because it changes the very sizes that are being watched.
let frame;
function fitSoon() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(fit);
}
const sizes = new ResizeObserver(fitSoon);
for (const box of [felt, middle, ...[".talk", ".aids", ".notes", "#hand"].map(part)]) sizes.observe(box);
new MutationObserver(fitSoon).observe(felt, { childList: true, subtree: true });
fit();

// With very large text the table scrolls, so scroll to the hand whenever there are buttons to press.
const showHand = () => controls.querySelector("button") && (felt.scrollTop = felt.scrollHeight);
new MutationObserver(showHand).observe(controls, { childList: true });
addEventListener("load", showHand);
