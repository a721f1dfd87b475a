// Shares or copies the text of a field. Plain http has neither the share sheet nor the clipboard API.

const words = document.body.dataset;

function relabel() {
  for (const button of document.querySelectorAll("[data-shares]")) {
    if (navigator.share) button.textContent = words.share;
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-shares]");
  if (!button) return;
  const field = document.getElementById(button.dataset.shares);
  if (navigator.share) return navigator.share({ text: field.value }).catch(() => {}); // they changed their mind
  const wasHidden = field.hidden;
  field.hidden = false; // only what is shown can be selected
  field.select();
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  button.textContent = copied ? words.copied : words.copyByHand;
  if (wasHidden && copied) {
    field.hidden = true;
    button.focus();
  }
});

document.addEventListener("htmx:oobAfterSwap", relabel);
relabel();
