document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  // A dialog is itself the target only when its backdrop is tapped.
  if (event.target.matches("dialog, [data-closes]")) event.target.closest("dialog").close();
});

// A message from the table would be hidden behind an open dialog.
document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
  if (detail.target.id === "note") document.querySelector("dialog[open]")?.close();
});

// What cannot be undone takes a second tap.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-sure]");
  if (!button || button.classList.contains("red")) return;
  event.preventDefault();
  event.stopPropagation();
  const label = button.textContent;
  button.textContent = button.dataset.sure;
  button.classList.add("red");
  setTimeout(() => { button.textContent = label; button.classList.remove("red"); }, 4000);
}, true);
