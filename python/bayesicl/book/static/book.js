// Folding, links, search, graphs and pictures. The page can be read without any of it.
"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const FOLDS = ".result, .step";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const label = (id) => id.replace(/^Bayesicl\./, "");
const stepLink = (id) => element("a", { className: "id", href: `#${id}` }, id);
const claimOf = (item) => item.querySelector(".claim").cloneNode(true);

// Folding and links

function setAll(open) {
  for (const fold of all(FOLDS)) fold.open = open;
}

function reveal(id) {
  const target = byId(id);
  if (!target) return;
  for (let fold = target; fold; fold = fold.parentElement) {
    if (fold.matches("details")) fold.open = true;
  }
  target.scrollIntoView();
  target.querySelector(":scope > summary")?.focus({ preventScroll: true });
}

// Ids hold only these two characters that a mail program might escape.
const revealHash = () => reveal(location.hash.slice(1).replace(/%3A/gi, ":").replace(/%2F/gi, "/"));

function go(id) {
  location.hash = id;
  reveal(id);
}

function setUpFolding() {
  byId("open-all").onclick = () => setAll(true);
  byId("close-all").onclick = () => setAll(false);
  // Going back restores the reader's place by itself, so only a target out of sight needs help.
  addEventListener("hashchange", () => {
    const target = byId(location.hash.slice(1));
    if (!target || target.closest("details:not([open])")) revealHash();
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.getAttribute("href").slice(1));
  });
  addEventListener("load", revealHash); // Any sooner, and the browser takes the focus away again.

  let closed = [];
  addEventListener("beforeprint", () => {
    closed = all(`${FOLDS}, .file, .full`).filter((fold) => !fold.open);
    for (const fold of closed) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of closed) fold.open = false;
  });
}

function moveFocus(by) {
  const visible = all(FOLDS).filter((fold) => !fold.parentElement.closest("details:not([open])"));
  const rows = visible.map((fold) => fold.firstElementChild);
  const current = visible.indexOf(document.activeElement.closest(FOLDS));
  const onScreen = rows.find((row) => row.getBoundingClientRect().top >= 0);
  (current < 0 ? onScreen ?? rows.at(-1) : rows[current + by])?.focus();
}

function setUpKeys() {
  const actions = {
    "/": () => {
      byId("search").focus();
      byId("search").select();
    },
    j: () => moveFocus(1),
    k: () => moveFocus(-1),
    o: () => setAll(true),
    c: () => setAll(false),
  };
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.id === "search") return;
    if (!Object.hasOwn(actions, event.key)) return;
    event.preventDefault();
    actions[event.key]();
  });
}

// Search

const normal = (text) => text.replace(/[⟨<](\d+)[⟩>]\s*/g, "<$1>").normalize("NFKC").toLowerCase();

function searchIndex() {
  return all("[data-search]").map((item) => {
    const body = item.querySelector(":scope > .body, :scope > .code");
    const names = [item.id, label(item.id), ...item.id.split(/[:/]/), item.dataset.lamport ?? ""];
    const claim = `${item.id} ${item.querySelector(".claim").textContent}`;
    const text = `${claim} ${item.dataset.search} ${body?.textContent ?? ""}`;
    return { item, names: names.map(normal), claim: normal(claim), text: normal(text) };
  });
}

// Every word must match. A step's own number counts most, and its claim more than the rest.
function matches(index, query) {
  const words = normal(query).split(/\s+/).filter(Boolean);
  const score = (entry, word) =>
    entry.names.includes(word) ? 9 : entry.claim.includes(word) ? 3 : +entry.text.includes(word);
  return index
    .map((entry) => ({ item: entry.item, scores: words.map((word) => score(entry, word)) }))
    .filter(({ scores }) => scores.length && !scores.includes(0))
    .map(({ item, scores }) => ({ item, total: scores.reduce((a, b) => a + b) }))
    .sort((a, b) => b.total - a.total)
    .map(({ item }) => item);
}

function setUpSearch() {
  const [input, list] = [byId("search"), byId("found")];
  let index;
  let found = [];
  let selected = 0;

  function show(visible) {
    list.hidden = !visible;
    input.ariaExpanded = String(visible);
  }
  function select(position) {
    if (!found.length) return;
    selected = (position + found.length) % found.length;
    all("li", list).forEach((row, n) => (row.ariaSelected = String(n === selected)));
    input.setAttribute("aria-activedescendant", list.children[selected].id);
    list.children[selected].scrollIntoView({ block: "nearest" });
  }
  function choose(item) {
    if (!item) return;
    input.blur();
    go(item.id);
  }
  input.oninput = input.onfocus = () => {
    found = matches((index ??= searchIndex()), input.value);
    const rows = found.map((item, n) => {
      const name = element("span", { className: "id" }, label(item.id));
      const row = element("li", { id: `found-${n}`, role: "option" }, name, claimOf(item));
      row.onclick = (event) => {
        event.preventDefault();
        choose(item);
      };
      return row;
    });
    list.replaceChildren(...(rows.length ? rows : [element("li", {}, "Nothing matches.")]));
    show(input.value.trim() !== "");
    select(0);
  };
  input.onblur = () => show(false);
  list.onmousedown = (event) => event.preventDefault(); // Keeps the focus, and so the list.
  input.onkeydown = (event) => {
    if (event.key === "ArrowDown") select(selected + 1);
    else if (event.key === "ArrowUp") select(selected - 1);
    else if (event.key === "Enter") choose(found[selected]);
    else if (event.key === "Escape") input.blur();
    else return;
    event.preventDefault();
  };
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
    const code = item.querySelector(":scope > .code")?.cloneNode(true) ?? "";
    preview.replaceChildren(element("span", { className: "id" }, label(item.id)), claimOf(item), code);
    preview.hidden = false;
    const box = link.getBoundingClientRect();
    const below = box.bottom + preview.offsetHeight + 8 < innerHeight;
    preview.style.top = `${scrollY + (below ? box.bottom + 6 : box.top - preview.offsetHeight - 6)}px`;
    preview.style.left = `${Math.max(8, Math.min(box.left, innerWidth - preview.offsetWidth - 24))}px`;
  }
  document.addEventListener("pointerover", (event) => {
    hide();
    const link = event.pointerType === "mouse" && event.target.closest("main a[href^='#']");
    const item = link && byId(link.getAttribute("href").slice(1));
    if (item && item.matches(".step, .definition") && !item.contains(link)) {
      timer = setTimeout(show, 350, link, item);
    }
  });
  document.addEventListener("click", hide);
  document.addEventListener("keydown", hide);
}

// Graphs

function pick(graph, id) {
  const step = id && byId(id);
  const listed = (words) => (words ?? "").split(" ").filter(Boolean);
  const [needs, facts] = [listed(step?.dataset.needs), listed(step?.dataset.assumes)];
  const needed = (node) => !step || node === id || needs.includes(node) || facts.includes(node);
  for (const node of all(".node", graph)) {
    node.classList.toggle("unneeded", !needed(node.dataset.node));
    node.classList.toggle("picked", node.dataset.node === id);
  }
  for (const edge of all(".edge", graph)) {
    edge.classList.toggle("unneeded", !needed(edge.dataset.user) || !needed(edge.dataset.used));
  }
  const [hint, answer, button] = graph.querySelector(".chosen").children;
  hint.hidden = Boolean(step);
  answer.hidden = button.hidden = !step;
  if (!step) return;
  const links = needs.flatMap((other) => [", ", stepLink(other)]).slice(1);
  const assumed = facts.length ? ` It assumes ${facts.join(", ")}.` : "";
  answer.replaceChildren(
    element("p", {}, stepLink(id)),
    element("p", {}, claimOf(step)),
    element("p", { className: "aside" }, "It needs ", ...(links.length ? links : ["no other step"]), `.${assumed}`),
  );
}

function setUpGraphs() {
  for (const graph of all(".graph")) {
    graph.querySelector("button").onclick = () => pick(graph, null);
    for (const node of all(".node:not(.fact)", graph)) {
      node.onclick = (event) => {
        event.preventDefault();
        pick(graph, node.matches(".picked") ? null : node.dataset.node);
      };
    }
  }
  for (const link of all("[data-choose]")) {
    link.onclick = () => pick(byId(link.hash.slice(1)), link.dataset.choose);
  }
}

function setUpPictures() {
  const form = byId("picture-choice");
  form.onchange = () => {
    for (const set of all(".picture-set")) {
      set.hidden = set.dataset.family !== form.family.value || set.dataset.noise !== form.noise.value;
    }
  };
  addEventListener("pageshow", form.onchange); // A reload keeps the choice.
}

document.documentElement.classList.add("scripted");
setUpFolding();
setUpKeys();
setUpSearch();
setUpPreviews();
setUpGraphs();
setUpPictures();
