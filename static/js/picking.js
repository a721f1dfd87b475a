// Picking cards: names the Play button, and keeps ticks when the hand is redrawn.
{
  const form = document.getElementById("move");
  const ticked = () => [...form.querySelectorAll("#hand :checked")];
  let kept = [];
  let playedAt = null;

  function nameThePlay() {
    const button = document.getElementById("play");
    if (!button) return;
    const labels = button.dataset.labels.split("|");
    const count = ticked().length;
    button.disabled = !labels[count - 1];
    button.textContent = labels[count - 1] ?? (count ? `Play at most ${labels.length} cards` : "Play");
  }

  form.addEventListener("change", nameThePlay);
  form.addEventListener("submit", (event) => {
    if (event.submitter?.id === "play") playedAt = form.elements.step.value;
  });

  document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
    if (detail.target.id === "hand") kept = ticked().map((box) => box.value);
  });

  document.addEventListener("htmx:oobAfterSwap", ({ detail }) => {
    if (detail.target.id === "hand") {
      for (const box of form.querySelectorAll("#hand input")) box.checked = kept.includes(box.value);
    }
    // Cards that were played may come straight back with the pile, and should not come back ticked.
    if (playedAt !== null && playedAt !== form.elements.step?.value) {
      for (const box of ticked()) box.checked = false;
      playedAt = null;
    }
    nameThePlay();
  });

  nameThePlay();
}
