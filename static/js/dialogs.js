document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) document.getElementById(opener.dataset.opens).showModal();
  // A dialog is itself the target only when its backdrop is tapped.
  if (event.target.matches("dialog")) event.target.close();
});
