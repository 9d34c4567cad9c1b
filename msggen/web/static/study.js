/* The study's pages. The server decides what comes next, and this shows it and sends the answers. */
import "./msggen-message.js";

const RETRY_MS = 1000;
const PATIENCE_MS = 15000;
const PANEL_ID = /^[A-Za-z0-9][\w-]{0,63}$/;

const $ = (id) => document.getElementById(id);
const view = document.querySelector("msggen-message");
const study = await (await fetch("study")).json();
const panelId = new URLSearchParams(location.search).get(study.id_parameter) || undefined;

let words;
let part = null;
let program = null;
/** The message that awaits an answer, and what the button of a pause does. */
let asked = null;
let resume = null;

/* What outlives a reload: the token, an answer that the server has not acknowledged, and the time
   spent on the open message. A browser that forbids storage can still take part in one go. */
const KEY = `msggen-study ${location.pathname} ${panelId ?? ""}`;
let kept = {};
try { kept = JSON.parse(localStorage.getItem(KEY)) ?? {}; } catch {}

function keep(changes) {
  Object.assign(kept, changes);
  try { localStorage.setItem(KEY, JSON.stringify(kept)); } catch {}
}

function say(name, values = {}) {
  return words[name].replace(/\{(\w+)\}/g, (whole, key) => values[key] ?? whole);
}

function speak(locale) {
  if (words && words === study.locales[locale]) return;
  words = study.locales[locale] ?? words;
  document.documentElement.lang = $("locale").value = locale;
  document.title = words.title;
  view.labels = words.labels;
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = words[element.dataset.say];
  $("lead").textContent = say("lead", { minutes: Math.ceil(study.minutes) });
}

function open(id) {
  if (!$(id).hidden) return;
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== id;
  scrollTo(0, 0);
  $(id).querySelector("h1").focus({ preventScroll: true });
}

function complain(code) {
  const text = code ? say(code) : "";
  if ($("problem").textContent !== text) $("problem").textContent = text;
}

/** Tries until the server has answered. A refusal is shown, and gives null. */
async function post(path, body) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${kept.token}` };
  for (;;) {
    let code = "offline";
    try {
      const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(PATIENCE_MS) });
      const reply = await response.json();
      code = response.ok ? null : (reply.code ?? code);
      if (code !== "offline" && code !== "busy") {
        complain(code);
        if (code === "unknown") startOver();
        return response.ok ? reply : null;
      }
    } catch {}
    complain(code);
    await new Promise((done) => setTimeout(done, RETRY_MS * (0.5 + Math.random())));
  }
}

function startOver() {
  keep({ token: null, answer: null, spent: null });
  part = program = null;
  open("welcome");
}

/** One step at a time, so that replies are shown in order. */
let steps = Promise.resolve();
function step(stop = false) {
  asked = resume = null;
  steps = steps.then(async () => {
    const { visible } = view;
    const screen = { part, program: program?.digest, visible: program && visible && [visible.start, visible.end] };
    const reply = await post("step", { ...screen, answer: kept.answer, stop });
    if (!reply) return;
    keep({ answer: null });
    present(reply);
  });
}

function present(reply) {
  speak(reply.locale);
  if (reply.result) return conclude(reply);
  open("task");
  $("verdict").replaceChildren(reply.found == null ? "" : say(reply.found ? "right" : "wrong"));
  if (reply.missed && program) {
    view.goTo(reply.missed);
    return pause(say("missed", reply.missed), () => present({ ...reply, missed: null, found: null }));
  }
  ({ part } = reply);
  program = reply.program ?? program;
  $("part").textContent = say(part ? "part" : "practice", { number: part });
  $("progress").value = reply.progress;
  view.show(reply.message ?? null, program.text);
  if (!reply.message) {
    $("verdict").replaceChildren();
    return pause(say(["before_practice", "before_study"][part] ?? "between_parts"), step);
  }
  asked = reply.message;
  setPaused(false);
}

function setPaused(paused) {
  $("pause").hidden = !paused;
  $("give-up").hidden = paused;
  if (paused) $("resume").focus();
  else view.focus({ preventScroll: true });
}

function pause(advice, then) {
  $("advice").textContent = advice;
  resume = then;
  setPaused(true);
}

function conclude({ result, user, exit }) {
  asked = resume = null;
  $("result").replaceChildren(...result.map((line) => Object.assign(document.createElement("p"), { textContent: line })));
  $("user").textContent = user;
  $("exit").parentElement.hidden = !exit;
  if (exit) $("exit").href = exit;
  $("again").hidden = Boolean(panelId);
  open("end");
}

/** The seconds on the open message, with those from before any reload. */
const earlier = kept.spent;
const timed = (seconds) => ({ id: asked.id, seconds: seconds + (earlier?.id === asked.id ? earlier.seconds : 0) });

function answer(offset, seconds) {
  keep({ answer: { ...timed(seconds), offset } });
  $("verdict").replaceChildren();
  step();
}

view.addEventListener("msggen-choose", ({ detail }) => {
  // A click past the end of a line is for the focus, and no answer.
  if (detail.id === asked?.id && detail.start < detail.end) answer(detail.offset, detail.seconds);
});
document.addEventListener("visibilitychange", () => asked && keep({ spent: timed(view.seconds) }));
$("give-up").onclick = (event) => asked && event.detail < 2 && answer(null, view.seconds);
$("stop").onclick = () => confirm(say("really_stop")) && step(true);
$("again").onclick = startOver;
$("locale").onchange = () => speak($("locale").value);
$("agree").onclick = () => (study.channels.length ? open("setup") : join());
$("resume").onclick = () => {
  setPaused(false);
  scrollTo(0, 0);
  resume?.();
};
$("channels").onsubmit = (event) => {
  event.preventDefault();
  join();
};

let joining = false;
async function join() {
  if (joining) return;
  joining = true;
  const channels = [...$("channels").querySelectorAll(":checked")].map((box) => box.value);
  const reply = await post("join", { locale: $("locale").value, channels, panel_id: panelId });
  if (reply) {
    keep({ token: reply.token });
    step();
    await steps;
  }
  joining = false;
}

for (const [locale, { name }] of Object.entries(study.locales)) {
  $("locale").add(Object.assign(new Option(name, locale), { lang: locale }));
}
for (const box of $("channels").querySelectorAll("input")) {
  if (!study.channels.includes(box.value)) box.parentElement.remove();
}
const wanted = [study.locale, ...navigator.languages.map((tag) => tag.split("-")[0]), ...Object.keys(study.locales)];
speak(wanted.find((locale) => locale in study.locales));
if (panelId && !PANEL_ID.test(panelId)) complain("bad_id");
else if (kept.token) step();
else open("welcome");
