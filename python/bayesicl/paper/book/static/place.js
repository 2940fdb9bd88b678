// The reader's place: addresses, history and folding. The page can be read without any script.
//
// A browser remembers a place as a distance from the top, which is wrong once anything above it
// unfolds. So each entry of the history gets a record of its own: what was open, what stood at the
// top of the window, and what had the focus.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);
const FOLDS = ".result, .step";
const ROWS = all(":is(.result, .step) > summary");
const LANDMARKS = all(":is(.result, .step, .file) > summary, .body, .graph, .definition, main > * > :not(details)");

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

function isOnScreen(item) {
  const { top, bottom } = item.getBoundingClientRect();
  return bottom > windowTop() && top < innerHeight;
}
const firstLandmark = () => LANDMARKS.find((item) => isUnfolded(item) && isOnScreen(item));

let reading = null; // The last thing in the text to have the focus.

function focusOn(item) {
  if (!item.matches("a, summary, input")) item.tabIndex = -1;
  item.focus({ preventScroll: true });
  reading = item;
}

// Records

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

function view() {
  const landmark = firstLandmark();
  return { landmark: pathOf(landmark), top: landmark ? topOf(landmark) : -scrollY };
}

function record() {
  const open = all("details[open], .picture-set:not([hidden])").map((item) => item.id);
  return { ...view(), open, focus: pathOf(reading) };
}

function restore({ landmark, top, open, focus }) {
  for (const fold of all("details")) fold.open = open.includes(fold.id);
  for (const set of all(".picture-set")) if (open.includes(set.id)) showPictures(set);
  reading = atPath(focus);
  if (reading) focusOn(reading);
  else document.activeElement.blur();
  scrollBy(0, topOf(atPath(landmark) ?? document.documentElement) - top);
}

// Addresses

let entry = null; // The key of the history's present entry.
let lastView = null;
const addressOf = (id) => `#${encodeURI(id)}`;

function remember(changes) {
  const place = JSON.stringify({ ...record(), ...changes });
  try {
    records[entry] = place;
  } catch {
    records = { ...records, [entry]: place }; // The storage is full.
  }
}

function addressed() {
  let written = location.hash.slice(1);
  try {
    written = decodeURIComponent(written);
  } catch {} // A stray % is then part of an unknown address.
  return { written, target: byId(written || "top") ?? named(written) };
}

function mark(target) {
  document.querySelector(".here")?.classList.remove("here");
  target?.classList.add("here");
  byId("lost").hidden = Boolean(target);
}

function setAddress(target) {
  history.replaceState(entry, "", addressOf(target.id));
  mark(target);
}

function reveal(target) {
  for (let fold = target; fold; fold = fold.parentElement) {
    if (fold.matches("details")) fold.open = true;
    if (fold.matches(".picture-set")) showPictures(fold);
  }
  const graph = target.closest(".graph");
  graph?.scrollIntoView();
  target.scrollIntoView({ block: graph ? "nearest" : "start", inline: "nearest" });
  focusOn(handleOf(target));
}

// Show the history's present entry: as the reader left it, or else at its address.
function arrive() {
  entry = history.state ?? `place ${Math.random()}`;
  history.replaceState(entry, "");
  const { written, target } = addressed();
  byId("lost").querySelector("code").textContent = `#${written}`;
  mark(target);
  if (records[entry]) restore(JSON.parse(records[entry]));
  else if (target && written) reveal(target);
  lastView = view();
}

function go(id) {
  if (location.hash === addressOf(id)) return reveal(byId(id));
  remember();
  history.pushState(null, "", addressOf(id));
  arrive();
}

// Folding

function toggle(fold) {
  fold.open = !fold.open;
  focusOn(handleOf(fold));
  if (fold.open) {
    setAddress(fold.closest(FOLDS) ?? fold.closest(".definition") ?? fold);
    const { top, height } = fold.getBoundingClientRect();
    scrollBy(0, Math.max(0, top + Math.min(height, innerHeight / 2) - innerHeight));
  } else if (fold.matches(".here") || fold.querySelector(".here")) {
    setAddress(fold.parentElement.closest("[id]"));
  }
}

// What is being read stays where it is. If it is folded away, its result takes its place.
function setAll(open) {
  const kept = reading && isOnScreen(standIn(reading)) ? reading : firstLandmark();
  const top = kept && topOf(standIn(kept));
  for (const fold of all(FOLDS)) fold.open = open;
  if (!kept) return;
  scrollBy(0, topOf(standIn(kept)) - (isUnfolded(kept) ? top : Math.max(top, windowTop())));
  focusOn(standIn(kept));
  reading = kept;
}

// From the step that is being read or, if the reader has scrolled away, from the window's top.
function moveFocus(by) {
  const rows = ROWS.filter(isUnfolded);
  const here = reading && isOnScreen(standIn(reading)) && standIn(reading).closest(FOLDS);
  const next = here
    ? rows[rows.indexOf(handleOf(here)) + by]
    : (rows.find((row) => topOf(row) >= windowTop() - 1) ?? rows.at(-1));
  next?.scrollIntoView({ block: "nearest" });
  if (next) focusOn(next);
}

function setUpPlace() {
  history.scrollRestoration = "manual";
  addEventListener("pageshow", arrive); // Any sooner, and the browser takes the focus away again.
  addEventListener("pagehide", () => remember());
  addEventListener("scroll", () => (lastView = view()));
  addEventListener("popstate", () => {
    remember(history.state ? {} : lastView); // The browser has already moved to a typed address.
    arrive();
  });
  document.querySelector("main").addEventListener("focusin", (event) => {
    if (event.target !== (reading && standIn(reading))) reading = event.target;
  });
  document.addEventListener("click", (event) => {
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const clicked = event.target.closest("a[href^='#'], summary");
    if (!clicked) return;
    event.preventDefault();
    if (clicked.matches("summary")) toggle(clicked.parentElement);
    else go(clicked.getAttribute("href").slice(1));
  });
  byId("open-all").onclick = () => setAll(true);
  byId("close-all").onclick = () => setAll(false);
  byId("lost").onclick = () => (byId("lost").hidden = true);

  let beforePrinting;
  addEventListener("beforeprint", () => {
    beforePrinting = { ...record(), ...lastView };
    for (const fold of all(`${FOLDS}, .file, .printed`)) fold.open = true;
  });
  addEventListener("afterprint", () => restore(beforePrinting));
}
