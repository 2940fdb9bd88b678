// Search. Whatever can be found has `data-names`, its exact names, and `data-tags`, such as its status.

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const shortName = (name) => name.replace(/^Bayesicl\./, "");
const copyOf = (item, selector) => item.querySelector(selector)?.cloneNode(true) ?? "";
const lower = (text) => text.normalize("NFKC").toLowerCase();
const squeezed = (text) => lower(text).replace(/[\s_-]/g, "");
const LAMPORT = /[⟨〈<](\d+)[⟩〉>] ?(\d+)[.,]?/g;

// A query without what surrounds a name that was pasted. "⟨1⟩4 ⟨2⟩2" becomes "4.2".
function tidy(query) {
  const path = [];
  for (const [, level, number] of query.matchAll(LAMPORT)) path[level - 1] = number;
  const isWhole = path.length && !path.includes(undefined);
  return (isWhole ? `${query.replace(LAMPORT, " ")} ${path.join(".")}` : query.replace(LAMPORT, " <$1>$2 "))
    .replace(/^\S*#|`|\b(step|of|under|in|the|theorem|lemma|corollary)\s(?=.*\d)/gi, " ")
    .replace(/[\s.,;:/)]+$|^[\s(]+/g, "");
}

let index;
function searchIndex() {
  return (index ??= all("[data-names]").map((item) => {
    const { names, tags, doc } = item.dataset;
    const claim = lower(`${item.id} ${item.querySelector(".claim").textContent}`);
    const rest = all(":scope > .body > :not(.relations), :scope > .code", item);
    return {
      item,
      names: [item.id, ...names.split(" ")],
      tags: lower(`${names} ${tags} ${item.id.replace(/[:/-]/g, " ")} ${item.id.replace(/\/[\d.]+$/, "")}`).split(" "),
      claim,
      text: lower([claim, doc, ...rest.map((part) => part.textContent)].join(" ")),
    };
  }));
}

// 3 for one of the names, 2 for its last parts, and 1 for those in another spelling.
function nameRank({ names }, query) {
  if (names.some((name) => name === query || shortName(name) === query)) return 3;
  const endsWith = (spell) => names.some((name) => spell(`.${name}`).endsWith(spell(`.${query}`)));
  return /^[\d.]*$/.test(query) ? 0 : endsWith(String) ? 2 : +endsWith(squeezed);
}

// Without a name, every word must match. A tag counts most, and the claim more than the rest.
function score(entry, query) {
  const words = lower(query).split(/,?\s+/);
  const scores = words.map((word) =>
    entry.tags.includes(word) ? 9 : entry.claim.includes(word) ? 3 : +entry.text.includes(word),
  );
  const byWords = scores.includes(0) ? 0 : scores.reduce((a, b) => a + b) + entry.claim.includes(lower(query));
  return 1000 * nameRank(entry, query) + byWords;
}

function matches(written) {
  const query = tidy(written);
  return (query ? searchIndex() : [])
    .map((entry) => ({ item: entry.item, score: score(entry, query) }))
    .filter((hit) => hit.score)
    .sort((a, b) => b.score - a.score)
    .map((hit) => hit.item);
}

// The one thing that has this name, if there is one.
function named(written) {
  const hits = searchIndex().filter((entry) => nameRank(entry, tidy(written)) === 3);
  return hits.length === 1 ? hits[0].item : null;
}

// An item out of its place: its name, its result and parent, and its claim.
function card(item) {
  const [result, parent] = [".result", ".step"].map((kind) => item.parentElement.closest(kind));
  const context = (...parts) => element("div", { className: "context" }, ...parts);
  const name = element("span", { className: "id" }, shortName(item.id));
  return [
    context(name, " ", copyOf(item, ":scope > summary .badge"), " ", result ? copyOf(result, ".claim") : ""),
    element("div", {}, copyOf(item, ".claim")),
    parent ? context(`Under step ${parent.querySelector(".number b").textContent}: `, copyOf(parent, ".claim")) : "",
  ];
}

function setUpSearch() {
  const [input, list] = [byId("search"), byId("found")];
  let found = [];
  let selected = 0;

  function show(visible) {
    list.hidden = !visible;
    input.ariaExpanded = String(visible);
  }
  function select(position) {
    if (!found.length) return input.removeAttribute("aria-activedescendant");
    selected = (position + found.length) % found.length;
    [...list.children].forEach((row, n) => (row.ariaSelected = String(n === selected)));
    const row = list.children[selected];
    input.setAttribute("aria-activedescendant", row.id);
    list.scrollTop = Math.min(row.offsetTop, Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight));
  }
  input.oninput = input.onfocus = () => {
    found = matches(input.value);
    const rows = found.map((item, n) => {
      const onclick = (event) => {
        event.preventDefault();
        go(item.id);
      };
      return element("li", { id: `found-${n}`, role: "option", onclick }, ...card(item));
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
    else if (event.key === "Enter" && found.length) go(found[selected].id);
    else if (event.key === "Escape") reading ? focusOn(standIn(reading)) : input.blur();
    else return;
    event.preventDefault();
  };
}
