// Shares or copies the text of a field. Plain http has neither the share sheet nor the clipboard API.

const words = document.body.dataset;
const QUICKEST_CANCEL_MS = 250;
let hasSheet = Boolean(navigator.share);

function relabel() {
  for (const button of document.querySelectorAll("[data-shares]")) {
    if (hasSheet) button.textContent = words.share;
  }
}

// Whether the share sheet opened. A browser with nothing to share to gives the same error as a cancel, but at once.
async function offer(text) {
  const began = performance.now();
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    if (error.name === "InvalidStateError") return true; // a double tap, and the first tap's sheet is open
    return error.name === "AbortError" && performance.now() - began > QUICKEST_CANCEL_MS;
  }
}

async function copy(field, button) {
  const wasHidden = field.hidden;
  field.hidden = false; // only what is shown can be selected
  field.select();
  field.setSelectionRange(0, field.value.length);
  // A refused share has used up the tap, which only the first of these needs in every browser.
  const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(field.value).then(() => true, () => false));
  button.textContent = copied ? words.copied : words.copyByHand;
  if (wasHidden && copied) {
    field.hidden = true;
    button.focus();
  }
}

document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-shares]");
  if (!button) return;
  const field = document.getElementById(button.dataset.shares);
  if (hasSheet && (await offer(field.value))) return;
  hasSheet = false;
  copy(field, button);
});

document.addEventListener("htmx:oobAfterSwap", relabel);
relabel();
