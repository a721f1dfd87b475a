// Reloads the page at a quiet moment, and puts back what had been picked, typed and opened.
// Old TV browsers run this too: nothing newer than Chromium 68.

const QUIET_MS = 1500, RETRY_MS = 2000;
// Old and new servers may answer side by side for a while, and a page must not spin between them.
const BETWEEN_RELOADS_MS = 10000;
const all = (selector) => Array.from(document.querySelectorAll(selector));
const byId = (id) => document.getElementById(id);
const step = () => all("[name=step]").map((field) => field.value).join();

// The page's history entry survives a reload even where storage is blocked.
const keep = (kept) => history.replaceState(Object.assign({}, history.state, { kept }), "");
const kept = history.state && history.state.kept;
let notBefore = kept ? Date.now() + BETWEEN_RELOADS_MS : 0, isWanted = false;

function unsent() {
  const focused = document.activeElement;
  return {
    typed: all("input[type=text][id], textarea[id]")
      .filter((field) => field.value !== field.defaultValue)
      .map((field) => [field.id, field.value]),
    cards: all(".table:not([data-lifted]) #hand input").map((box) => [box.id, box.checked]),
    claims: all("[name=claim]:checked").map((radio) => radio.id),
    step: step(),
    unfolded: all("details[open] > summary").map((summary) => summary.textContent),
    dialogs: all(".dialog:not([hidden])").map((dialog) => dialog.id),
    focus: [focused.id, focused.selectionStart, focused.selectionEnd],
  };
}

function putBack() {
  for (const summary of all("summary")) if (kept.unfolded.includes(summary.textContent)) summary.parentElement.open = true;
  for (const opener of all("[data-opens]")) if (kept.dialogs.includes(opener.dataset.opens)) opener.click();
  for (const [id, value] of kept.typed) if (byId(id)) byId(id).value = value;
  for (const [id, checked] of kept.cards) if (byId(id) && !byId(id).disabled) byId(id).checked = checked;
  if (byId("move")) byId("move").dispatchEvent(new Event("input"));
  for (const radio of all("[name=claim]:not(:checked)")) {
    if (kept.step === step() && radio.id && kept.claims.includes(radio.id)) radio.click();
  }
  const [id, start, end] = kept.focus, focused = id && byId(id);
  if (focused) focused.focus();
  if (focused && typeof start === "number") focused.setSelectionRange(start, end);
}

const isBusy = () => Date.now() < notBefore || document.body.classList.contains("in-showdown");

// A reload while the site is out of reach would leave the browser's own error page, which never recovers.
async function reloadWhenSafe() {
  if (isBusy()) return setTimeout(reloadWhenSafe, 200);
  const answers = await fetch("/manifest.json", { method: "HEAD", cache: "no-store" }).then(({ ok }) => ok, () => false);
  if (!answers || isBusy()) return setTimeout(reloadWhenSafe, RETRY_MS);
  keep(unsent());
  addEventListener("input", () => keep(unsent())); // on a slow line, this page stays in use until the next arrives
  location.reload();
}

export function reloadSoon() {
  if (!isWanted) reloadWhenSafe();
  isWanted = true;
}

// After an upgrade, this page's scripts and styles may not suit the parts that arrive. So it shows no more of them.
export function isOutdatedBy(frame) {
  const release = /<div id="release"[^>]*>(\w+)</.exec(frame);
  if (release && release[1] !== byId("release").textContent) reloadSoon();
  return isWanted;
}

for (const touch of ["pointerdown", "pointerup", "keydown", "input"]) {
  addEventListener(touch, () => (notBefore = Math.max(notBefore, Date.now() + QUIET_MS)), true);
}
if (kept) {
  keep(null);
  document.addEventListener("DOMContentLoaded", putBack); // by then the page's other scripts are listening
}
