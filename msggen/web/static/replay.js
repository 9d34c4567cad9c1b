// Steps through the turns of replay.html. It follows the element's module, and uses its helpers.

const LISTED_COSTS = 6;
const PLOT = { width: 110, height: 20 };
const byId = (id) => document.getElementById(id);
const element = document.querySelector("msggen-message");
const turns = Array.from(document.querySelectorAll("script[type='application/json']"), (s) => JSON.parse(s.text));
const sessions = new Map();
const texts = [];
let shown = 0;

turns.forEach((turn, index) => {
  turn.index = index;
  if (!sessions.has(turn.user)) sessions.set(turn.user, []);
  turn.place = sessions.get(turn.user).push(turn);
  for (const program of turn.programs) {
    if (typeof program[1] === "number") continue;
    const { base, head, tail, lines } = program[1];
    const old = texts[base] ?? [""];
    program[1] = texts.push(old.slice(0, head).concat(lines, old.slice(old.length - tail))) - 1;
  }
});

function table(headings, rows) {
  const head = make("thead", "", make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  return make("table", "", head, make("tbody", "", ...rows));
}

function row(className, ...cells) {
  return make("tr", className, ...cells.map((cell) => make("td", "", cell)));
}

function svg(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(...children);
  return shape;
}

function candidates({ target, ways, count }) {
  const place = `${target.file ?? ""} ${target.line}:${target.column}`.trim();
  const button = make("button", "", "Show the target");
  button.onclick = () => {
    element.goTo(target);
    element.scrollIntoView({ block: "nearest" });
  };
  const rows = ways.map(([phrase, chance, seconds, said]) => (
    row(said ? "said" : "", displayable(phrase), `${(100 * chance).toFixed(1)}%`, seconds.toFixed(2))
  ));
  return make(
    "section", "",
    make("div", "", make("h2", "", `Ways to point at ${displayable(place)}`), button),
    table(["Phrase", "Chance", "Seconds"], rows),
    count > ways.length ? make("p", "", `and ${count - ways.length} more`) : "",
  );
}

/** One cost over the whole session, on a log scale, with a dot at this turn. */
function plot(name, now) {
  const session = sessions.get(now.user);
  const moves = session.filter((turn) => turn.learner === now.learner).flatMap((turn) => (
    turn.costs.filter((cost) => cost[0] === name).map(([, before, after]) => ({ place: turn.place, before, after }))
  ));
  const [first, last] = [moves[0].before, moves.at(-1).after];
  const points = [[0, first], ...moves.flatMap((m) => [[m.place - 1, m.before], [m.place, m.after]]), [session.length, last]];
  const [low, high] = [Math.min, Math.max].map((pick) => points.reduce((best, [, cost]) => pick(best, cost), first));
  const at = ([place, cost]) => [PLOT.width * place / session.length, PLOT.height * Math.log(high / cost) / Math.log(high / low)];
  const [cx, cy] = at([now.place, moves.find((move) => move.place === now.place).after]);
  return svg(
    "svg", { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": `From ${first} to ${last} seconds` },
    svg("polyline", { points: points.map(at).join(" ") }),
    svg("circle", { cx, cy, r: 3 }),
  );
}

function costs(turn) {
  const percent = new Intl.NumberFormat("en", { style: "percent", signDisplay: "always" });
  const rows = turn.costs.slice(0, LISTED_COSTS).map(([name, before, after]) => (
    row("", displayable(name).replaceAll("_", "_\u200b"), `${before.toPrecision(3)} →\u00a0${after.toPrecision(3)}`, percent.format(after / before - 1), plot(name, turn))
  ));
  const body = rows.length ? table(["Feature", "Seconds", "Change", "Session"], rows) : make("p", "", "None moved.");
  return make("section", "costs", make("h2", "", "Costs that moved most"), body);
}

function go(index) {
  const turn = turns[(shown = Math.min(Math.max(index, 0), turns.length - 1))];
  byId("user").selectedIndex = [...sessions.keys()].indexOf(turn.user);
  Object.assign(byId("number"), { max: sessions.get(turn.user).length, value: turn.place });
  byId("back").ariaDisabled = shown === 0;
  byId("next").ariaDisabled = shown === turns.length - 1;
  byId("title").textContent = displayable(turn.title);
  byId("outcome").textContent = turn.outcome;
  byId("details").replaceChildren(...turn.slots.map(candidates), costs(turn));
  element.show(turn.message, Object.fromEntries(turn.programs.map(([name, text]) => [name, texts[text].join("\n")])));
}

if (turns.length) {
  for (const user of sessions.keys()) byId("user").append(make("option", "", displayable(user)));
  byId("user").onchange = ({ target }) => go([...sessions.values()][target.selectedIndex][0].index);
  byId("number").oninput = ({ target }) => go(sessions.get(turns[shown].user)[target.value - 1].index);
  byId("back").onclick = () => go(shown - 1);
  byId("next").onclick = () => go(shown + 1);
  addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (step && !event.altKey && !event.metaKey && !event.target.matches("input, select")) go(shown + step);
  });
  go(0);
} else {
  byId("title").textContent = "The log has no turns.";
  byId("user").hidden = document.querySelector("nav").hidden = true;
}
