/* <msggen-message> shows a message with its program, and times the person who looks for the place.
 *
 *   <script type="module" src="static/msggen-message.js"></script>   (msggen.css lies beside it)
 *
 * Offsets count code points, as Python's do. Lines count from 1.
 *
 * show(message, program)   `message` is `Message.to_dict()`, of which only `id`, `text` and `marks`
 *                          are read, or null for the program alone. `program` is its text, or
 *                          {name: text} for several files. The view scrolls only to reach a mark.
 *                          Returns a promise that is kept at the paint, when the clock starts.
 * goTo({start, end, file}) Puts the cursor on a place and scrolls to it, as to show an answer.
 * focus()                  Gives the keyboard to the program.
 * seconds                  Since the paint, less the time that the tab or the element was hidden.
 * visible                  {file, start, end, firstLine, lastLine}: the lines in sight, or null.
 *                          Of several files, it is the first that is in sight.
 * labels                   The element's own words: set it to `msggen.web.labels(locale)`.
 *
 * Events, which bubble. `file` is the program's name, or null for a lone text.
 *
 * msggen-visible   The lines in sight of one file changed. `detail` is as `visible`.
 * msggen-choose    A place was chosen. `detail` is {id, file, offset, start, end, line, seconds,
 *                  by}. `offset` is the character, and `start` to `end` the word or sign around it;
 *                  past the end of a line they are equal, and on a line's number they are the line.
 *                  `by` is "mouse", "touch", "pen" or "keyboard". The clock runs on until `show`.
 *
 * The attribute `readonly` turns choosing off. CSS may set --msggen-height, --msggen-code-size and
 * --msggen-sentence-height. A page of one file holds msggen.css in <style id="msggen-style">.
 */

const LABELS = {
  program: "Program",
  keys: "Arrow keys move, with Shift by one character. Type a number to go to that line. Enter chooses.",
  line: "Line {number}",
  line_end: "end of line",
  space: "space",
  up: "Previous line",
  down: "Next line",
  left: "Previous word",
  right: "Next word",
  choose: "Choose this place",
  highlight: "highlighted",
  blink: "blinking",
  arrow: "at the arrow",
  symbols: {},
};
// A screen reader on a phone has no arrow keys, so it gets a button for each.
const BUTTONS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight", choose: "Enter" };
const BLOCK_LINES = 50;
const PAGE_LINES = 10;
const DRAG_PIXELS = 12;
const NUMBER_PAUSE_MS = 1500;
const UNSEEN = /(?![\t\u200c\u200d\u{e0020}-\u{e007f}])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;
const WORD_KINDS = [/^[\p{L}\p{N}_]/u, /^[-+*/<>=!&|:]$/];
const segmenter = new Intl.Segmenter();

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/** One stand-in for each code point that would be invisible, or would reorder the text. */
function displayable(text) {
  return text.replace(UNSEEN, (c) => (c < " " ? String.fromCharCode(0x2400 + c.charCodeAt(0)) : "\ufffd"));
}

function codePoints(text) {
  return /[\ud800-\udfff]/.test(text) ? [...text].length : text.length;
}

/** The first index below `count` that passes a test which all later ones pass too, or `count`. */
function firstPassing(count, passes) {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >> 1;
    if (passes(middle)) count = middle;
    else low = middle + 1;
  }
  return low;
}

/** A stopwatch that runs only while it is told to. Times are those of `performance.now()`. */
class Clock {
  #earlier = 0;
  #since = null;

  run(running, now = performance.now()) {
    this.#earlier = this.secondsAt(now);
    this.#since = running ? now : null;
  }

  secondsAt(now) {
    return this.#earlier + (this.#since === null ? 0 : Math.max(now - this.#since, 0) / 1000);
  }
}

/** One line of a program, and its row on the page. */
class Line {
  #characters;

  constructor(number, start, text) {
    this.number = number;
    this.start = start;
    this.end = start + codePoints(text);
    this.text = displayable(text);
    this.code = make("span", "", this.text);
    this.row = make("div", "msggen-line", make("span", "msggen-number", number), this.code);
  }

  /** Characters as a reader sees them. `unit` is the place in JavaScript's own string. */
  get characters() {
    let end = this.start;
    return (this.#characters ??= Array.from(segmenter.segment(this.text), ({ segment, index }) => (
      { text: segment, unit: index, start: end, end: (end += codePoints(segment)) }
    )));
  }

  get words() {
    const words = [];
    for (const { text, start, end } of this.characters) {
      const kind = WORD_KINDS.find((pattern) => pattern.test(text));
      const last = words.at(-1);
      if (kind && last?.kind === kind && last.end === start) Object.assign(last, { end, text: last.text + text });
      else if (text.trim()) words.push({ text, start, end, kind });
    }
    return words;
  }

  get ending() {
    return { text: "", start: this.end, end: this.end };
  }

  draw(marks) {
    const points = [...this.text];
    const clip = (offset) => Math.min(Math.max(offset, this.start), this.end);
    const edges = [...new Set([this.start, this.end, ...marks.flatMap((m) => [clip(m.start), clip(m.end)])])];
    const pieces = [];
    const add = (text, start, over) => {
      const styles = over.map((mark) => mark.style);
      if (over.some((mark) => mark.style === "arrow" && mark.start === start)) styles.push("tip");
      if (!text) styles.push("point");
      pieces.push(over.length ? make("mark", styles.join(" "), text) : text);
    };
    edges.sort((a, b) => a - b).forEach((start, at) => {
      const end = edges[at + 1];
      add("", start, marks.filter((m) => clip(m.start) === start && clip(m.end) === start));
      if (end === undefined) return;
      const text = points.slice(start - this.start, end - this.start).join("");
      add(text, start, marks.filter((m) => m.start <= start && end <= m.end));
    });
    this.code.replaceChildren(...pieces.filter(Boolean));
  }

  /** The character nearest to a point of the window, found by halving, or the line's end. */
  characterAt(x, y) {
    const { characters } = this;
    if (!characters.length) return this.ending;
    const distance = (box) => 1e4 * Math.max(box.top - y, y - box.bottom, 0) + Math.max(box.left - x, x - box.right, 0);
    const nearest = (from, to) => this.#boxes(from, to).reduce((least, box) => Math.min(least, distance(box)), Infinity);
    let [low, high] = [0, characters.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (nearest(low, middle) < nearest(middle, high)) high = middle;
      else low = middle;
    }
    // A finger that just misses the last character still means it.
    const isPast = high === characters.length && this.#boxes(low, high).every((box) => x > box.right + box.height);
    return isPast ? this.ending : characters[low];
  }

  #boxes(from, to) {
    const range = new Range();
    range.setStart(...this.#position(this.characters[from].unit));
    range.setEnd(...this.#position(this.characters[to]?.unit ?? this.text.length));
    return [...range.getClientRects()].filter((box) => box.width > 0);
  }

  #position(unit) {
    const walker = document.createTreeWalker(this.code, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && unit > walker.currentNode.length) unit -= walker.currentNode.length;
    return [walker.currentNode, unit];
  }
}

/** One program in its scrolling box, with its marks and its cursor. */
class Listing {
  lines = [];
  marks = [];
  cursor = null;
  #blocks = [];
  #marked = [];

  constructor(name, text) {
    this.name = name;
    this.text = text;
    const parts = text.split(/(\r\n|\r|\n)/);
    for (let at = 0, start = 0; at < parts.length; at += 2) {
      this.lines.push(new Line(at / 2 + 1, start, parts[at]));
      start = this.lines.at(-1).end + parts[at + 1]?.length;
    }
    for (let at = 0; at < this.lines.length; at += BLOCK_LINES) {
      const rows = this.lines.slice(at, at + BLOCK_LINES).map((line) => line.row);
      this.#blocks.push(make("div", "msggen-block", ...rows));
      this.#blocks.at(-1).style.setProperty("--lines", rows.length);
    }
    this.box = make("div", "msggen-code", ...this.#blocks);
    Object.assign(this.box, { tabIndex: 0, translate: false });
    this.box.style.setProperty("--digits", String(this.lines.length).length);
    this.element = make("div", "msggen-file", ...(name ? [make("div", "msggen-name", displayable(name))] : []), this.box);
  }

  lineOf(offset) {
    return this.lines[Math.max(firstPassing(this.lines.length, (at) => this.lines[at].start > offset) - 1, 0)];
  }

  /** Only the lines that have a mark, or had one, are drawn again. */
  draw() {
    const byLine = new Map(this.#marked.map((line) => [line, []]));
    for (const mark of this.cursor ? [...this.marks, { ...this.cursor, style: "cursor" }] : this.marks) {
      const [first, last] = [mark.start, Math.max(mark.start, mark.end - 1)].map((at) => this.lineOf(at).number);
      for (const line of this.lines.slice(first - 1, last)) byLine.set(line, [...(byLine.get(line) ?? []), mark]);
    }
    byLine.forEach((marks, line) => line.draw(marks));
    this.#marked = [...byLine.keys()].filter((line) => byLine.get(line).length);
    // What follows the last line end is no line, unless something points there.
    const last = this.lines.at(-1);
    last.row.hidden = !last.text && last.number > 1 && !this.#marked.includes(last);
  }

  /** Scroll the box to the first mark that matches, and return it. The page stays still. */
  reveal(selector) {
    const mark = this.box.querySelector(selector);
    if (!mark) return null;
    // The blocks that may come into sight must have their true heights before we measure.
    const at = this.#blocks.indexOf(mark.closest(".msggen-block"));
    this.#blocks.forEach((block, other) => (block.style.contentVisibility = Math.abs(other - at) <= 1 ? "visible" : ""));
    const { top, bottom } = this.#partInWindow ?? this.box.getBoundingClientRect();
    const [row] = mark.getClientRects();
    const isClear = row && top <= row.top && row.bottom + row.height / 2 <= bottom; // An arrow hangs below.
    if (row && !isClear) this.box.scrollTop += (row.top + row.bottom - top - bottom) / 2;
    return mark;
  }

  get #partInWindow() {
    const box = this.box.getBoundingClientRect();
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    return top < bottom ? { top, bottom } : null;
  }

  get visible() {
    const part = this.#partInWindow;
    if (!part) return null;
    const [first, last] = [this.#linesAbove(part.top), this.#linesAbove(part.bottom) - 1].map((at) => this.lines[at]);
    if (!first || !last || first.number > last.number) return null;
    return { file: this.name, start: first.start, end: last.end, firstLine: first.number, lastLine: last.number };
  }

  /** How many lines have their middle above a height in the window. */
  #linesAbove(y) {
    const block = firstPassing(this.#blocks.length - 1, (at) => this.#blocks[at].getBoundingClientRect().bottom > y);
    const rows = [...this.#blocks[block].children].filter((row) => !row.hidden);
    return block * BLOCK_LINES + firstPassing(rows.length, (at) => {
      const { top, bottom } = rows[at].getBoundingClientRect();
      return (top + bottom) / 2 > y;
    });
  }
}

export class MsggenMessage extends HTMLElement {
  static observedAttributes = ["readonly"];

  #sentence = make("p", "msggen-sentence");
  #files = make("div");
  #keys = make("p", "msggen-keys");
  #buttons = make("div", "msggen-unseen");
  #voice = make("div", "msggen-unseen");
  #labels = LABELS;
  #listings = [];
  #current = null;
  #message = null;
  #clock = new Clock();
  #paintedAt = Infinity;
  #inSight = false;
  #styled;
  #connection;
  #reported = new WeakMap();
  #pressed = null;
  #typed = { digits: "", at: 0 };

  constructor() {
    super();
    const body = make("div", "msggen", this.#sentence, this.#files, this.#keys, this.#buttons, this.#voice);
    let style = document.getElementById("msggen-style")?.cloneNode(true);
    if (!style) {
      style = Object.assign(make("link"), { rel: "stylesheet", href: new URL("msggen.css", import.meta.url) });
      body.hidden = true;
      this.#styled = new Promise((done) => (style.onload = style.onerror = done)).then(() => (body.hidden = false));
    }
    this.attachShadow({ mode: "open" }).append(style, body);
    this.#sentence.ariaLive = "polite";
    this.#voice.ariaLive = "assertive";
    this.#sentence.dir = "auto";
    this.#sentence.id = "sentence";
    this.#keys.id = "keys";
    this.#files.addEventListener("scroll", () => this.#report(), true);
  }

  connectedCallback() {
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    const sight = new IntersectionObserver((entries) => {
      this.#inSight = entries.at(-1).isIntersecting;
      this.#runClock();
    });
    const size = new ResizeObserver(() => this.#report());
    for (const observer of [sight, size]) {
      observer.observe(this);
      signal.addEventListener("abort", () => observer.disconnect());
    }
    document.addEventListener("visibilitychange", () => this.#runClock(), { signal });
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.#report(), { signal, capture: true });
    // A host may set the labels before this module has loaded.
    if (Object.hasOwn(this, "labels")) {
      const { labels } = this;
      delete this.labels;
      this.labels = labels;
    }
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#inSight = false;
    this.#runClock();
  }

  attributeChangedCallback() {
    this.#label();
  }

  get labels() {
    return this.#labels;
  }

  set labels(labels) {
    this.#labels = { ...LABELS, ...labels };
    this.#label();
  }

  get seconds() {
    return this.#clock.secondsAt(performance.now());
  }

  get visible() {
    return this.#listings.map((listing) => listing.visible).find(Boolean) ?? null;
  }

  async show(message, program) {
    const texts = typeof program === "string" ? [[null, program]] : Object.entries(program ?? {});
    if (program == null || texts.some(([, text]) => typeof text !== "string")) {
      throw new TypeError("show takes a message and its program: a text, or {name: text}.");
    }
    const files = new Set(message?.marks?.map((mark) => mark.file).filter(Boolean));
    if (typeof program === "string" ? files.size > 1 : [...files].some((file) => !Object.hasOwn(program, file))) {
      throw new TypeError(`This message needs {name: text} for ${[...files].join(" and ")}.`);
    }
    const clock = (this.#clock = new Clock());
    this.#paintedAt = Infinity;
    this.#message = message;
    this.#typed.digits = "";
    this.#list(texts);
    this.#sentence.textContent = (message?.text ?? "").split(/\r?\n/).map(displayable).join("\n");
    for (const listing of this.#listings) {
      listing.marks = (message?.marks ?? []).filter((mark) => this.#listingOf(mark) === listing);
      if (!listing.box.matches(":focus-visible")) listing.cursor = null;
      listing.draw();
    }
    await this.#styled;
    for (const listing of this.#listings) {
      const before = listing.box.scrollTop;
      listing.reveal("mark:is(.highlight, .blink, .arrow)");
      if (listing.box.scrollTop === before || !listing.cursor) continue;
      listing.cursor = null; // The next key would otherwise scroll back to it, away from the mark.
      listing.draw();
    }
    // A frame's callbacks run before its paint, and a message posted from one arrives just after.
    await new Promise((painted) => requestAnimationFrame(() => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => painted(port1.close());
      port2.postMessage(null);
    }));
    if (clock !== this.#clock) return;
    this.#paintedAt = performance.now();
    this.#runClock();
    this.#report();
  }

  goTo(place) {
    const listing = this.#listingOf(place);
    if (!listing) throw new RangeError(`No program on show is called ${place.file}.`);
    this.#put(listing, place);
    listing.reveal(".cursor");
  }

  focus(options) {
    this.#current?.box.focus(options);
  }

  #listingOf(place) {
    return this.#listings.find(({ name }) => name === null || place.file == null || name === place.file);
  }

  /** A text that is on show already keeps its rows, its scrolling and the focus. */
  #list(texts) {
    const old = this.#listings;
    this.#listings = texts.map(([name, text]) => old.find((l) => l.name === name && l.text === text) ?? this.#newListing(name, text));
    if (old.length === texts.length && old.every((listing, at) => listing === this.#listings[at])) return;
    const hadFocus = this.#files.matches(":focus-within");
    this.#files.replaceChildren(...this.#listings.map((listing) => listing.element));
    this.#files.style.setProperty("--files", texts.length);
    this.#current = this.#listings[0];
    this.#label();
    if (hadFocus) this.focus({ preventScroll: true });
  }

  #newListing(name, text) {
    const listing = new Listing(name, text);
    listing.box.onfocus = () => (this.#current = listing);
    listing.box.onpointerdown = (event) => (this.#pressed = event);
    listing.box.onclick = (event) => this.#click(listing, event);
    listing.box.onkeydown = (event) => {
      if (!event.altKey && !event.metaKey && this.#press(listing, event.key, event)) event.preventDefault();
    };
    return listing;
  }

  get #choosing() {
    return !this.hasAttribute("readonly");
  }

  #label() {
    this.#keys.textContent = this.#labels.keys;
    this.#keys.hidden = this.#buttons.hidden = !this.#choosing;
    this.#buttons.replaceChildren(...Object.entries(BUTTONS).map(([name, key]) => Object.assign(
      make("button", "", this.#labels[name]),
      { tabIndex: -1, onclick: (event) => this.#current && this.#press(this.#current, key, event) },
    )));
    for (const { box, name } of this.#listings) {
      // In an application, a screen reader lets the arrow keys through.
      box.setAttribute("role", this.#choosing ? "application" : "group");
      box.setAttribute("aria-label", name || this.#labels.program);
      box.setAttribute("aria-describedby", this.#choosing ? "sentence keys" : "sentence");
    }
  }

  #runClock() {
    this.#clock.run(this.#paintedAt < Infinity && this.#inSight && !document.hidden);
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #report() {
    for (const listing of this.#listings) {
      const { visible } = listing;
      if (!visible || this.#reported.get(listing) === JSON.stringify(visible)) continue;
      this.#reported.set(listing, JSON.stringify(visible));
      this.#tell("msggen-visible", visible);
    }
  }

  #put(listing, { start, end }) {
    listing.cursor = { start, end };
    listing.draw();
  }

  /** The event's own time is used, so a busy page adds nothing. */
  #choose(listing, offset, by, event) {
    if (event.timeStamp < this.#paintedAt) return;
    this.#tell("msggen-choose", {
      id: this.#message?.id ?? null,
      file: listing.name,
      offset,
      ...listing.cursor,
      line: listing.lineOf(offset).number,
      seconds: this.#clock.secondsAt(event.timeStamp),
      by,
    });
  }

  #click(listing, event) {
    const { clientX: x, clientY: y } = event;
    const pressed = this.#pressed ?? event;
    this.#pressed = null;
    // A drag selects text, and the second half of a double click would answer the next message.
    if (!this.#choosing || event.detail > 1 || Math.hypot(x - pressed.clientX, y - pressed.clientY) > DRAG_PIXELS) return;
    const row = event.target.closest(".msggen-line");
    if (!row) return;
    const line = listing.lines[row.firstChild.textContent - 1];
    const character = event.target === row.firstChild ? line : line.characterAt(x, y);
    const word = character !== line && line.words.find(({ start, end }) => start <= character.start && character.start < end);
    this.#put(listing, word || character);
    this.#choose(listing, character.start, pressed.pointerType || "mouse", event);
  }

  /** Act on a key, and say whether it is one of ours. */
  #press(listing, key, event) {
    if (!this.#choosing) return false;
    if (key === "Enter" || key === " ") {
      if (listing.cursor && !event.repeat) this.#choose(listing, listing.cursor.start, "keyboard", event);
      return true;
    }
    const from = listing.cursor && listing.lineOf(listing.cursor.start);
    const move = this.#move(listing, from, key, event);
    if (!move) return false;
    const [line, place, isVertical] = move;
    this.#put(listing, place);
    listing.reveal(".cursor").scrollIntoView({ block: "nearest" });
    this.#announce(listing, line, place, isVertical || line !== from);
    return true;
  }

  /** The line and the place to which a key leads, and whether it asks for a line. */
  #move(listing, from, key, { shiftKey, ctrlKey, timeStamp }) {
    const count = listing.lines.length - listing.lines.at(-1).row.hidden;
    const stops = (line) => [...(shiftKey && key.startsWith("Arrow") ? line.characters : line.words), line.ending];
    const toLine = (number) => {
      const line = listing.lines[Math.min(Math.max(number, 1), count) - 1];
      return [line, stops(line)[0], true];
    };
    if (/^\d$/.test(key) && !ctrlKey) {
      const earlier = timeStamp - this.#typed.at < NUMBER_PAUSE_MS ? this.#typed.digits : "";
      this.#typed = { digits: earlier + key, at: timeStamp };
      return toLine(Number(this.#typed.digits));
    }
    const steps = { ArrowUp: -1, ArrowDown: 1, PageUp: -PAGE_LINES, PageDown: PAGE_LINES }[key];
    if (!(steps && !ctrlKey) && !["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) return null;
    this.#typed.digits = "";
    if (ctrlKey && !key.startsWith("Arrow")) return toLine(key === "Home" ? 1 : count);
    if (!from) return toLine(listing.visible?.firstLine ?? 1);
    if (steps) return toLine(from.number + steps);
    if (key === "Home") return [from, stops(from)[0]];
    if (key === "End") return [from, from.words.at(-1) ?? from.ending];
    const { start } = listing.cursor;
    const isRight = key === "ArrowRight";
    const place = isRight ? stops(from).find((stop) => stop.start > start) : stops(from).findLast((stop) => stop.start < start);
    if (place) return [from, place];
    const [line] = toLine(from.number + (isRight ? 1 : -1));
    return [line, stops(line).at(isRight === (line === from) ? -1 : 0)];
  }

  /** Signs are said by name, since a screen reader skips most of them. */
  #announce(listing, line, place, withLine) {
    const labels = this.#labels;
    const named = (text) => (Object.hasOwn(labels.symbols, text) ? labels.symbols[text] : null);
    const say = ({ text, start, end }) => {
      const name = named(text) ?? ([...text].every(named) ? [...text].map(named).join(" ") : text);
      const over = listing.marks.filter((mark) => mark.start < Math.max(end, start + 1) && start < Math.max(mark.end, mark.start + 1));
      return [text ? name.trim() || labels.space : labels.line_end, ...over.map((mark) => `(${labels[mark.style]})`)].join(" ");
    };
    const heading = labels.line.replace("{number}", line.number);
    const words = withLine ? `${heading}: ${line.words.map(say).join(" ")}` : say(place);
    // A new node is spoken even if its words are the same as the last one's.
    this.#voice.replaceChildren(make("div", "", words));
  }
}

if (!customElements.get("msggen-message")) customElements.define("msggen-message", MsggenMessage);
