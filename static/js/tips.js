// Shows each tip once, for as long as the question that it came with is open.
{
  const slot = document.getElementById("tips"), key = `tips ${location.pathname}`;
  const shownAt = JSON.parse(sessionStorage.getItem(key)) ?? {};

  function show() {
    const tips = [...slot.children];
    const tip = tips.find(({ dataset }) => shownAt[dataset.tip] === dataset.step) ?? tips.find(({ dataset }) => !shownAt[dataset.tip]);
    if (!tip) return;
    tip.hidden = false;
    shownAt[tip.dataset.tip] = tip.dataset.step;
    sessionStorage.setItem(key, JSON.stringify(shownAt));
  }

  new MutationObserver(show).observe(slot, { childList: true });
  show();
}
