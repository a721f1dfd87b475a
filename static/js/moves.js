// Sends moves: over the socket when it is up, otherwise as a post. Nothing is queued for later.
{
  const form = document.getElementById("move");

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!event.submitter) return;
    const fields = new FormData(form);
    const [kind, position] = event.submitter.value.split(":");
    const move = { step: Number(fields.get("step")), move: kind, cards: fields.getAll("cards") };
    if (fields.has("claim")) move.claim = fields.get("claim");
    if (position) move.position = Number(position);

    if (line.isUp()) line.send(JSON.stringify(move));
    else htmx.ajax("POST", form.action, { source: form, values: { ...move, move: event.submitter.value }, swap: "none" }).catch(() => (offline.hidden = false));

    document.getElementById("note").replaceChildren();
  });
}
