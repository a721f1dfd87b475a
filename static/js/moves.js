// Sends moves: over the socket when it is up, otherwise as a post. Nothing is queued for later.
{
  const form = document.getElementById("move");

  // Long enough for the second tap of a double tap, which must not answer the next question.
  const REST = 600;
  let resting = false;

  function markButtons() {
    for (const button of document.querySelectorAll("#controls button, #result button")) {
      if (resting) button.setAttribute("aria-disabled", "true");
      else button.removeAttribute("aria-disabled");
    }
  }

  document.addEventListener("click", (event) => {
    if (resting && event.target.closest("#move, #result")?.contains(event.target.closest("button, a"))) {
      event.preventDefault();
    }
  }, true);
  document.addEventListener("htmx:oobAfterSwap", markButtons);

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (resting || !event.submitter) return;
    const fields = new FormData(form);
    const move = { step: Number(fields.get("step")), move: event.submitter.value, cards: fields.getAll("cards") };
    if (fields.has("claim")) move.claim = fields.get("claim");

    if (line.isUp()) line.send(JSON.stringify(move));
    else htmx.ajax("POST", form.action, { source: form, values: move, swap: "none" }).catch(() => (offline.hidden = false));

    document.getElementById("note").replaceChildren();
    resting = true;
    markButtons();
    setTimeout(() => { resting = false; markButtons(); }, REST);
  });

  // Enter on a card would otherwise press the first button, which may be Cheat!
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "checkbox") return;
    event.preventDefault();
    document.getElementById("play")?.click();
  });
}
