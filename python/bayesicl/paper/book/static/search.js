// Search. All text of the page is indexed, under the smallest item that holds it. An item may also
// have `data-names`, its exact names, `data-tags`, such as its status, and `data-doc`, its source.

const ITEMS = "[data-names], .file, .picture-set, :is(.card, main > *)[id]";
const MOST_NEAR_HITS = 12;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const shortName = (name) => name.replace(/^Bayesicl\./, "");
const copyOf = (item, selector) => item.querySelector(selector)?.cloneNode(true) ?? "";
const lower = (text) => text.normalize("NFKC").toLowerCase();
// A typeset formula has none of these signs, so KL_t finds it once both are stripped of them.
const bare = (text) => lower(text).replace(/\\(mathrm|mathbb|text)|[\\_^{}$\u2061-\u2064]/g, "").replace(/\s+/g, " ");
const titleOf = (item) =>
  item.querySelector(":scope > :is(h1, h2, h3)") ?? item.querySelector(".claim, .file > summary") ?? item.querySelector("p");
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

// The text of an item, without the items in it and without its lists of links.
function ownText(node) {
  const isOwn = (child) => !child.matches?.(`${ITEMS}, .relations, .index, .only-printed`);
  return node.data ?? [...node.childNodes].filter(isOwn).map(ownText).join("");
}

let index;
function searchIndex() {
  return (index ??= all(ITEMS).map((item) => {
    const { names = "", tags = "", doc = "" } = item.dataset;
    const exact = "names" in item.dataset ? [item.id, ...names.split(" ")] : [];
    const shown = ownText(item).replace(/\s+/g, " ");
    return {
      item,
      shown,
      names: exact,
      spelt: exact.map((name) => squeezed(`.${name}`)),
      tags: bare(`${names} ${tags} ${item.id.replace(/[:/-]/g, " ")} ${item.id.replace(/\/[\d.]+$/, "")}`).split(" "),
      title: bare(`${item.id} ${titleOf(item).textContent}`),
      text: bare(`${shown} ${doc}`),
    };
  }));
}

function parse(written) {
  const name = tidy(written);
  return { name, spelt: squeezed(`.${name}`), phrase: bare(name), words: bare(name).split(/,? /).filter(Boolean) };
}

// 3 for one of the names, 2 for its last parts, and 1 for those in another spelling.
function nameRank({ names, spelt }, query) {
  if (query.name && names.some((name) => name === query.name || shortName(name) === query.name)) return 3;
  if (/^[\d.]*$/.test(query.name)) return 0;
  return names.some((name) => name.endsWith(`.${query.name}`)) ? 2 : +spelt.some((name) => name.endsWith(query.spelt));
}

// A name counts most. Then come the number of words found, and whether each is in a tag, the title or the rest.
function hit(entry, query) {
  const { words, phrase } = query;
  const scores = words.map((word) =>
    entry.tags.includes(word) ? 9 : entry.title.includes(word) ? 3 : +entry.text.includes(word),
  );
  const rank = nameRank(entry, query);
  const missing = rank ? [] : words.filter((_, n) => !scores[n]);
  const inOrder = words.length > 1 && !missing.length && entry.title.includes(phrase) + 2 * entry.text.includes(phrase);
  const score = 1e6 * rank + 1e3 * scores.filter(Boolean).length + scores.reduce((a, b) => a + b, +inOrder);
  const buried = rank ? "" : words.find((_, n) => scores[n] === 1);
  const remark = () => (missing.length ? `Without: ${missing.join(", ")}` : excerpt(entry.shown, buried));
  return { item: entry.item, score, missing, remark };
}

function excerpt(text, word) {
  const at = word ? text.toLowerCase().indexOf(word) : -1;
  return at < 0 ? "" : `… ${text.slice(Math.max(0, at - 40), at + 60).replace(/^\S*\s|\s\S*$/g, "")} …`;
}

// All that has every word, and then the nearest of the rest.
function matches(written) {
  const query = parse(written);
  return searchIndex()
    .map((entry) => hit(entry, query))
    .filter(({ score }) => score)
    .sort((a, b) => b.score - a.score)
    .filter(({ missing }, n) => !missing.length || n < MOST_NEAR_HITS);
}

// The one thing that has this name, in full or as its last parts, if there is one.
function named(written) {
  const query = parse(written);
  const having = (rank) => searchIndex().filter((entry) => nameRank(entry, query) === rank);
  const hits = [3, 2, 1].map(having).find((found) => found.length) ?? [];
  // A claim that another mentions is listed among the definitions too.
  const own = hits.filter((entry) => !hits.some((other) => other !== entry && other.names.includes(entry.item.id)));
  return own.length === 1 ? own[0].item : null;
}

// An item out of its place: its name, its result and parent, and its claim.
function card(item) {
  const [result, parent] = [".result", ".step"].map((kind) => item.parentElement.closest(kind));
  const context = (...parts) => element("div", { className: "context" }, ...parts);
  const name = element("span", { className: "id" }, shortName(item.id));
  return [
    context(name, " ", copyOf(item, ":scope > summary .badge"), " ", result ? copyOf(result, ".claim") : ""),
    element("div", {}, ...titleOf(item).cloneNode(true).childNodes),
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
    const rows = found.map(({ item, remark }, n) => {
      const onclick = (event) => {
        event.preventDefault();
        go(item.id);
      };
      return element("li", { id: `found-${n}`, role: "option", onclick }, ...card(item), element("div", { className: "context" }, remark()));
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
    else if (event.key === "Enter" && found.length) go(found[selected].item.id);
    else if (event.key === "Escape") focusOn(place());
    else return;
    event.preventDefault();
  };
}
