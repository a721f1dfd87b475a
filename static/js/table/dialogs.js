// Opens and closes dialogs. They are plain elements, as Safari 15 has none of its own.

const table = document.querySelector(".table");
let dialog = null, opener = null, backButton = null, pressed = null;

function open(button) {
  close();
  opener = button.closest(".dialog") ? document.querySelector("[data-opens=menu]") : button;
  dialog = document.getElementById(button.dataset.opens);
  dialog.hidden = false;
  table.inert = true;
  dialog.querySelector("button").focus();
  backButton = window.CloseWatcher && new CloseWatcher(); // Android's Back should not leave the game
  backButton?.addEventListener("close", close);
}

function close() {
  if (!dialog) return;
  dialog.hidden = true;
  dialog = null;
  table.inert = false;
  backButton?.destroy();
  opener.focus();
}

document.addEventListener("pointerdown", ({ target }) => (pressed = target));
document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-opens]")) open(target.closest("[data-opens]"));
  // A dialog is itself the target only when the tap is outside its panel.
  else if ((target === dialog && pressed === dialog) || target.closest("[data-closes]")) close();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && close());

// A message from the table would be hidden behind an open dialog.
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => detail.target.id === "note" && close());

// A button with data-sure does something that cannot be undone, so it asks for a second tap.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sure]");
  if (!button || button.classList.contains("red")) return;
  event.preventDefault();
  event.stopPropagation();
  const label = button.textContent;
  button.style.minWidth = `${button.offsetWidth}px`; // so that the second tap finds it in the same place
  button.textContent = button.dataset.sure;
  button.classList.add("red");
  setTimeout(() => { button.textContent = label; button.classList.remove("red"); }, 4000);
}, true);
