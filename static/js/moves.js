// Sends moves: over the socket when it is up, otherwise as a post. Nothing is queued for later.
{
  const form = document.getElementById("move");

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!event.submitter) return;
    const fields = new FormData(form);
    const move = { step: Number(fields.get("step")), move: event.submitter.value, cards: fields.getAll("cards") };
    if (fields.has("claim")) move.claim = fields.get("claim");

    if (line.isUp()) line.send(JSON.stringify(move));
    else htmx.ajax("POST", form.action, { source: form, values: move, swap: "none" }).catch(() => (offline.hidden = false));

    document.getElementById("note").replaceChildren();
  });

  // Enter on a card would otherwise press the first button, which may be Cheat!
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.type !== "checkbox") return;
    event.preventDefault();
    document.getElementById("play")?.click();
  });
}
