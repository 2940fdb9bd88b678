// The reader's place. The page can be read without any script.
//
// There is one rule. The place is what the reader last chose, by a link, a key, a click or a
// selection, for as long as that is in the window. Otherwise it is the first text in the window.
// The address names the place, the keys start from it, and it keeps its height in the window
// through folding, resizing, printing, Back and a reload.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const MAIN = document.querySelector("main");
const FOLDS = ".result, .step";
const ROWS = all(":is(.result, .step) > summary");
// The parts of the page whose id may stand in the address bar.
const PARTS = `${FOLDS}, .file, .definition, .graph, .picture-set, :is(.card, tr, main > *)[id]`;

const topOf = (item) => item.getBoundingClientRect().top;
const windowTop = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);
const handleOf = (item) => item.querySelector(":scope > summary") ?? item;

// The item itself or, if it is folded away, the row that hides it.
function standIn(item) {
  const inside = item.matches("summary") ? item.parentElement : item;
  const closed = inside.parentElement.closest("details:not([open])");
  return closed ? standIn(handleOf(closed)) : item;
}
const isUnfolded = (item) => standIn(item) === item;

function firstText(box) {
  if (!box.children.length || box.matches("p, li, h2, h3, summary, pre, tr, svg, math")) return box;
  for (const child of box.children) {
    const found = isUnfolded(child) && child.getBoundingClientRect().bottom > windowTop() && firstText(child);
    if (found) return found;
  }
}

let chosen = null;
const isChosenInWindow = () => chosen && topOf(standIn(chosen)) >= 0 && topOf(standIn(chosen)) < innerHeight;
const place = () => (isChosenInWindow() ? standIn(chosen) : (firstText(MAIN) ?? byId("font")));

// Where the place was last seen. The layout may have changed since.
let view = null;
let entry; // The key of the history's present entry.
const addressOf = (id) => `#${encodeURI(id)}`;

function look() {
  const item = place();
  const { top, height } = item.getBoundingClientRect();
  view = { item, top, height, width: innerWidth };
}

// Note the place, and put it in the address bar if it has moved to another part.
function follow() {
  if (history.state !== entry || beforePrinting) return;
  if (view.width !== innerWidth) return returnTo(view);
  const before = view.item.closest(PARTS);
  look();
  const part = view.item.closest(PARTS);
  if (part !== before) history.replaceState(entry, "", addressOf(part.id));
}

// Scroll an item back to the height at which it was seen, as nearly as the window now allows.
function returnTo({ item, top, height, width }) {
  if (width !== innerWidth) {
    const scaled = (top * item.getBoundingClientRect().height) / height;
    top = top < 0 ? scaled : Math.max(windowTop(), Math.min(top, innerHeight / 2));
  }
  scrollBy(0, topOf(item) - top);
  look();
}

function mark() {
  document.querySelector(".here")?.classList.remove("here");
  chosen?.closest(PARTS).classList.add("here");
}

function choose(item) {
  if (!item.closest(PARTS)) return;
  chosen = item;
  mark();
  byId("lost").hidden = true;
  follow();
}

function focusOn(item) {
  if (!item.matches("a, summary, input")) item.tabIndex = -1;
  item.focus({ preventScroll: true });
}

// History. A browser remembers a distance from the top, which is wrong once anything above has
// unfolded. So each entry has a record of our own.

let records = {};
try {
  records = sessionStorage; // It outlives a reload, but a browser may be set to refuse it.
} catch {}

// A name for any element, which survives a new build of the book as far as ids do.
function pathOf(item) {
  const owner = item?.closest("[id]");
  return owner ? [owner.id, item.localName, all(item.localName, owner).indexOf(item)] : [];
}
const atPath = ([id, tag, index]) => byId(id) && (all(tag, byId(id))[index] ?? byId(id));

function record() {
  const open = all("details[open], .picture-set:not([hidden])").map((item) => item.id);
  return { ...view, item: pathOf(view.item), chosen: pathOf(chosen), open };
}

function remember() {
  const text = JSON.stringify(record());
  try {
    records[entry] = text;
  } catch {
    records = { ...records, [entry]: text }; // The storage is full.
  }
}

function restore(saved) {
  for (const fold of all("details")) fold.open = saved.open.includes(fold.id);
  for (const set of all(".picture-set")) if (saved.open.includes(set.id)) showPictures(set);
  chosen = atPath(saved.chosen);
  document.activeElement.blur();
  if (chosen) focusOn(standIn(chosen));
  returnTo({ ...saved, item: standIn(atPath(saved.item ?? []) ?? byId("top")) });
}

function reveal(target) {
  for (let fold = target; fold; fold = fold.parentElement) {
    if (fold.matches("details")) fold.open = true;
    if (fold.matches(".picture-set")) showPictures(fold);
  }
  const graph = target.closest(".graph");
  graph?.scrollIntoView();
  target.scrollIntoView({ block: graph ? "nearest" : "start", inline: "nearest" });
  chosen = handleOf(target);
  focusOn(chosen);
}

// Show the history's present entry: as the reader left it, or else at its address.
function arrive() {
  entry = history.state ?? `place ${Math.random()}`;
  history.replaceState(entry, "");
  let written = location.hash.slice(1);
  try {
    written = decodeURIComponent(written);
  } catch {} // A stray % is then part of an unknown address.
  const target = MAIN.querySelector(`[id="${CSS.escape(written || "top")}"]`) ?? named(written);
  byId("lost").querySelector("code").textContent = `#${written}`;
  byId("lost").hidden = Boolean(target);
  if (!target) byId("search").value = written;
  if (records[entry]) restore(JSON.parse(records[entry]));
  else if (target && written) reveal(target);
  mark();
  look();
}

// Every link adds an entry, even one to the address in the bar.
function go(id) {
  follow();
  remember();
  history.pushState(null, "", addressOf(id));
  arrive();
}

// Folding and moving

// Choose a row, and scroll as little as shows it with up to `most` pixels of its text.
function chooseRow(row, most) {
  const fold = row.parentElement;
  const { bottom } = ((fold.open && fold.querySelector(":scope > .body")) || fold).getBoundingClientRect();
  const hidden = Math.min(bottom, topOf(row) + most) - innerHeight;
  scrollBy(0, Math.min(topOf(row) - windowTop(), Math.max(0, hidden)));
  focusOn(row);
  choose(row);
}

function toggle(fold) {
  fold.open = !fold.open;
  chooseRow(handleOf(fold), innerHeight / 2);
}

// If the place is folded away, the row that hides it stands in for it until it is unfolded.
function setAll(open) {
  if (!isChosenInWindow()) chosen = place();
  const top = topOf(place());
  for (const fold of all(FOLDS)) fold.open = open;
  scrollBy(0, topOf(standIn(chosen)) - (isUnfolded(chosen) ? top : Math.max(top, windowTop())));
  focusOn(standIn(chosen));
  choose(chosen);
}

function moveFocus(by) {
  const from = isChosenInWindow() ? topOf(place().closest("summary") ?? place()) : windowTop() - 2;
  const rows = ROWS.filter((row) => isUnfolded(row) && by * (topOf(row) - from) > 0);
  if (rows.length) chooseRow(rows.at(by > 0 ? 0 : -1), innerHeight);
}

let beforePrinting = null;

function setUpPlace() {
  history.scrollRestoration = "manual";
  addEventListener("pageshow", arrive); // Any sooner, and the browser takes the focus away again.
  addEventListener("pagehide", remember);
  addEventListener("popstate", () => (remember(), arrive()));
  for (const type of ["scroll", "resize"]) addEventListener(type, follow);
  // Not "focusin": the browser also moves the focus by itself, as on a return to the window.
  MAIN.addEventListener("keyup", ({ key, target }) => key === "Tab" && choose(target));
  document.addEventListener("selectionchange", () => {
    const { isCollapsed, anchorNode } = getSelection();
    if (!isCollapsed && MAIN.contains(anchorNode)) choose(anchorNode.parentElement);
  });
  document.addEventListener("click", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const clicked = event.target.closest("a[href^='#'], summary");
    const isSelecting = !getSelection().isCollapsed && event.detail % 2 === 1;
    if (clicked || !(isSelecting || event.target.closest("form"))) choose(clicked ?? event.target);
    if (!clicked) return;
    event.preventDefault();
    if (clicked.matches("a")) go(clicked.getAttribute("href").slice(1));
    else if (!(isSelecting && clicked.contains(getSelection().anchorNode))) toggle(clicked.parentElement);
  });
  byId("open-all").onclick = () => setAll(true);
  byId("close-all").onclick = () => setAll(false);
  byId("lost").onclick = () => (byId("lost").hidden = true);

  addEventListener("beforeprint", () => {
    beforePrinting ??= record();
    for (const fold of all(`${FOLDS}, .file, .printed`)) fold.open = true;
  });
  addEventListener("afterprint", () => {
    if (beforePrinting) restore(beforePrinting);
    beforePrinting = null;
  });
}
