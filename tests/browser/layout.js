// Finds whatever overlaps, is cut off or cannot be pressed on the page as it now is. layout.py runs it.
() => {
  const CONTROLS = "button, a[href], input, select, summary";
  const PICTURES = ".card, .portrait, .qr, .icon, .deciding, .laid > span";
  // Decoration, and things that are only on their way somewhere.
  const IGNORED = ".confetti, .flight, .leaving, .card > i, .hand .power, .turned .back, .exhibit .back";
  // Two things may overlap if they are in the same one of these, and both match its selector.
  const MEANT = {
    ".hand, .blind, .laid, .small-cards, .asked, .sketch, .fan, .cards, .faces, .magic-row label": "*", // fanned cards
    ".pile, .shown": "*", // a heap, with its label and stamp
    ".stage": ".evidence *, .ruling",
    ".peeks, .claims label": "*",
    "li, button": ".portrait, .card-back, .badge, .badge *",
    ".seat": ".portrait, .portrait *, .count, .passed, .deciding, .hand-fan *", // badges on a portrait
  };
  const MAY_SCROLL = ".lobby, .dialog *, #result:has(.daily)";
  const MAY_END_IN_DOTS = ".seat .name, .peeks .name, .votes .name, .people .name, .tally .name, .arrivals .name, .coming span, .below .name, #turn .name";
  const MOST_CARDS_WITHOUT_SCROLLING = 52, SHORTEST_CUT_NAME = 9, SLACK = 1.5;

  const remembered = (work, known = new Map()) => (key) => (known.has(key) || known.set(key, work(key)), known.get(key));
  const style = remembered(getComputedStyle), box = remembered((element) => element.getBoundingClientRect());
  const shared = (a, b) => ({
    left: Math.max(a.left, b.left), right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top), bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (a) => a.right - a.left > SLACK && a.bottom - a.top > SLACK;
  const outAcross = (a, b) => a.left < b.left - SLACK || a.right > b.right + SLACK;
  const outDown = (a, b) => a.top < b.top - SLACK || a.bottom > b.bottom + SLACK;
  const isPainted = (element) => style(element).backgroundColor !== "rgba(0, 0, 0, 0)" || element.matches(".controls");
  const label = (element) => (element.id && !element.matches("input") ? `#${element.id}` : element.classList[0] ? `.${element.classList[0]}` : `${label(element.parentElement)} ${element.localName}`);
  const faults = new Set();

  // What is under a curtain is meant to be hidden.
  const curtain = document.querySelector(".dialog:not([hidden]), .tv .quiz, .in-showdown .tv .showdown");
  const hidden = document.querySelector(".in-showdown .felt") ? `${IGNORED}, .seats, .centre, .shelf, .aids` : IGNORED;
  const isLongPage = !document.querySelector(".table, .tv");
  const hugeHand = document.querySelectorAll("#hand input").length > MOST_CARDS_WITHOUT_SCROLLING;
  const scrolls = (element) => /auto|scroll/.test(style(element).overflowY) && element.matches(MAY_SCROLL + (hugeHand ? ", #hand" : ""));

  // Hiding the cards on the table is only for a moment, while something else needs their room.
  if (document.querySelector(".squeeze-laid .laid") && !document.querySelector(".note:not([hidden]), .ask")) {
    faults.add("the table cards are hidden");
  }

  const pieces = [];
  (function collect(element) {
    const { display, opacity, visibility, overflowX, fontSize } = style(element);
    if (display === "none" || element.matches(hidden) || (opacity === "0" && !element.matches("input"))) return;
    if (overflowX === "hidden" && element.clientHeight <= 1) return; // only read aloud
    const seen = visibility === "visible";
    if (seen && hasArea(box(element)) && (element.matches(`${CONTROLS}, ${PICTURES}`) || isPainted(element))) {
      for (const rect of element.getClientRects()) pieces.push({ element, rect, name: label(element) });
    }
    if (element.matches("svg")) return;
    for (const node of element.childNodes) {
      if (node.nodeType === Node.ELEMENT_NODE) {
        if (!element.matches("details:not([open])") || node.matches("summary")) collect(node);
      } else if (seen && node.nodeType === Node.TEXT_NODE && node.data.trim()) {
        const range = new Range();
        range.selectNode(node);
        for (const { left, right, top, bottom } of range.getClientRects()) {
          const leading = Math.max(0, bottom - top - 0.75 * parseFloat(fontSize)) / 2; // a line is taller than its ink
          const rect = { left, right, top: top + leading, bottom: bottom - leading };
          pieces.push({ element, rect, name: `${label(element)} text`, text: node.data.trim() });
        }
      }
    }
  })(curtain ?? document.querySelector(".table, .tv") ?? document.body);

  for (const piece of pieces) {
    const { element, name, text } = piece;
    if (!text && element.matches(".hand .card")) // the front row of a hand runs off its edge
      piece.rect = shared(piece.rect, box(element.closest(".hand")));
    let panel = text && !element.closest(".card"), scrolled = false;
    for (let outer = text ? element : element.parentElement; outer !== document.body && hasArea(piece.rect); outer = outer.parentElement) {
      const { overflowX, clipPath, position } = style(outer);
      if (overflowX !== "visible" || clipPath !== "none") {
        const isLongName = text?.length >= SHORTEST_CUT_NAME && outer.matches(MAY_END_IN_DOTS);
        const down = outDown(piece.rect, box(outer));
        if (down && scrolls(outer)) scrolled = true;
        else if (!isLongName && (down || outAcross(piece.rect, box(outer)))) faults.add(`${name} is cut by ${label(outer)}`);
        piece.rect = shared(piece.rect, box(outer));
      } else if (panel && isPainted(outer)) {
        if (outAcross(piece.rect, box(outer)) || outDown(piece.rect, box(outer))) faults.add(`${name} spills out of ${label(outer)}`);
        panel = false;
      }
      if (position === "fixed") break;
    }
    if (!hasArea(piece.rect)) continue;
    const screen = { left: 0, top: -scrollY, right: innerWidth, bottom: isLongPage ? Infinity : innerHeight };
    if (outAcross(piece.rect, screen) || outDown(piece.rect, screen)) faults.add(`${name} is off the screen`);
    else if (!text && !scrolled && !isLongPage && element.matches(CONTROLS)) {
      const { left, right, top, bottom } = piece.rect;
      const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      if (!element.contains(hit)) faults.add(`${name} cannot be pressed for ${hit && label(hit)}`);
    }
  }

  const isUnseenInputOf = (input, other) => style(input).opacity === "0" && input.closest("label")?.contains(other);
  const scrollsUnder = (a, b) => Boolean(a.closest(".starting")) !== Boolean(b.closest(".starting")); // it is sticky
  const isMeant = (a, b) => scrollsUnder(a, b) || isUnseenInputOf(a, b) || isUnseenInputOf(b, a) ||
    Object.entries(MEANT).some(([group, those]) => a.closest(group)?.contains(b) && a.matches(those) && b.matches(those));
  const drawn = pieces.filter(({ rect }) => hasArea(rect));
  drawn.forEach((one, place) => {
    for (const other of drawn.slice(place + 1)) {
      if (other.rect.top >= one.rect.bottom || !hasArea(shared(one.rect, other.rect))) continue;
      const [a, b] = [one.element, other.element];
      const holds = a === b || (!one.text && a.contains(b)) || (!other.text && b.contains(a));
      if (!holds && !isMeant(a, b)) faults.add(`${one.name} overlaps ${other.name}`);
    }
  });

  for (const element of [document.documentElement, ...document.querySelectorAll(".felt, .felt > *, #hand, .panel")]) {
    const canScroll = element === document.documentElement || /auto|scroll/.test(style(element).overflowX);
    if (canScroll && element.scrollWidth > element.clientWidth + 1) faults.add(`${element === document.documentElement ? "the page" : label(element)} scrolls sideways`);
  }
  return [...faults];
}
