// Keys, previews, graphs and pictures. This file comes last, and starts the others.

const targetOf = (link) => byId(link.getAttribute("href").slice(1));

function setUpKeys() {
  const actions = {
    "/": () => {
      byId("search").focus({ preventScroll: true });
      byId("search").select();
    },
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    o: () => setAll(true),
    c: () => setAll(false),
    Escape: () => document.activeElement.closest(".node")?.blur(),
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.id === "search") return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

// A link to a step or a definition shows it while the mouse rests there.
function setUpPreviews() {
  const preview = byId("preview");
  let timer;
  function hide() {
    clearTimeout(timer);
    preview.hidden = true;
  }
  function show(link, item) {
    preview.replaceChildren(...card(item), copyOf(item, ":scope > .code"));
    preview.hidden = false;
    const box = link.getBoundingClientRect();
    const below = box.bottom + preview.offsetHeight + 8 < innerHeight;
    preview.style.top = `${scrollY + (below ? box.bottom + 6 : box.top - preview.offsetHeight - 6)}px`;
    preview.style.left = `${Math.max(8, Math.min(box.left, innerWidth - preview.offsetWidth - 24))}px`;
  }
  document.addEventListener("pointerover", (event) => {
    hide();
    const link = event.pointerType === "mouse" && event.target.closest("main a[href^='#']:not(.node)");
    const item = link && targetOf(link);
    if (item && item.matches(".step, .definition, .fact") && !item.contains(link)) {
      timer = setTimeout(show, 350, link, item);
    }
  });
  for (const type of ["click", "keydown", "popstate"]) addEventListener(type, hide);
}

// Dim all that a box does not rest on, and show its claim beside the graph.
function highlight(graph, box) {
  const needed = box ? [box.dataset.node, ...box.dataset.needs.split(" ")] : [];
  for (const part of all(".node, .edge", graph)) {
    part.classList.toggle("unneeded", Boolean(box) && !needed.includes(part.dataset.node ?? part.dataset.user));
    part.classList.toggle("shown", part === box);
  }
  graph.querySelector(".answer").replaceChildren(...(box ? card(targetOf(box)) : []));
}

// The whole graph comes back as soon as the mouse or the focus moves off a box.
function setUpGraphs() {
  for (const graph of all(".graph")) {
    const drawing = graph.querySelector(".drawing");
    let pointed = null;
    const point = (box) => box !== pointed && highlight(graph, (pointed = box));
    drawing.addEventListener("pointermove", (event) => point(event.target.closest(".node")));
    drawing.addEventListener("pointerleave", () => point(null));
    drawing.addEventListener("focusin", (event) => highlight(graph, event.target.closest(".node")));
    drawing.addEventListener("focusout", () => highlight(graph, null));
  }
}

function showPictures(shown) {
  for (const set of all(".picture-set")) set.hidden = set !== shown;
  for (const [name, value] of Object.entries(shown.dataset)) byId("picture-choice")[name].value = value;
}

// A book of the reader's own task has one set of pictures, and no choice.
function setUpPictures() {
  byId("picture-choice")?.addEventListener("change", ({ currentTarget: { family, noise } }) => {
    const shown = byId(`pictures/${family.value}/${noise.value}`);
    showPictures(shown);
    shown.firstElementChild.scrollIntoView({ block: "nearest" });
    choose(shown);
  });
}

document.documentElement.classList.add("scripted");
setUpPlace();
setUpKeys();
setUpSearch();
setUpPreviews();
setUpGraphs();
setUpPictures();
