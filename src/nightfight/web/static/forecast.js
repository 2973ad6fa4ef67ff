// Forecasting the encounter by fighting it many times.

import { onClose, openDialog, part, tabs } from "./dialog.js";
import { bar, button, capital, field, fill, form, h, number, percent, select } from "./dom.js";
import { ask, events, request } from "./net.js";
import { trouble } from "./say.js";
import { paragraph } from "./story.js";

const MARGINS = [["0.05", "± 5 points"], ["0.02", "± 2 points"], ["0.01", "± 1 point"]];
const SAMPLE_SECONDS = 30;
const FATES = ["incapacitated", "staked", "torpor", "dead", "fled"];
const MEANS = ["dealt", "taken", "blood", "willpower"];

const plusMinus = (margin) => h("span.dim", ` ± ${(margin * 100).toFixed(1)}`);
const remark = (text) => h("p.dim.small", text);

/** Each row is its heading, then its cells. A wide table scrolls by itself. */
function table(label, heads, rows) {
  const heading = h("tr", heads.map((head) => h("th", { scope: "col" }, capital(head))));
  const body = rows.map(([name, ...cells]) => h("tr", h("th", { scope: "row" }, name), cells.map((c) => h("td", c))));
  return h("div.scrolls", { tabindex: 0, role: "region", "aria-label": label }, h("table", heading, body));
}

function outlook({ wins, margins, draws, fights, mean_turns: turns, fighters, notes }) {
  const share = (name, chance, margin) =>
    h("li", h("bdi", name), bar(chance), h("span", h("b", percent(chance)), margin));
  const sides = Object.entries(wins).map(([side, chance]) => share(side, chance, plusMinus(margins[side])));
  const each = Object.keys(wins).flatMap((side) => Object.entries(fighters).filter(([, f]) => f.side === side));
  const fates = FATES.filter((fate) => each.some(([, fighter]) => fighter[fate]));
  const endings = each.map(([name, fighter]) => [
    h("bdi", name),
    h("bdi", fighter.side),
    h("b", percent(fighter.falls)),
    ...fates.map((fate) => percent(fighter[fate])),
  ]);
  const deeds = each.map(([name, fighter]) => [
    [h("bdi", name), h("div.dim.small", fighter.used)],
    ...MEANS.map((mean) => fighter[mean].toFixed(1)),
  ]);
  return [
    part(
      "Who wins",
      h("ul.wins", sides, draws > 0 && share("Nobody", draws)),
      remark(`${fights.toLocaleString()} fights, of ${turns.toFixed(1)} turns on average.`),
    ),
    part("Who falls", table("Who falls", ["fighter", "side", "falls", ...fates], endings)),
    part(
      "What decides it",
      remark("In an average fight: levels of harm, points spent, and what was used."),
      table("What decides it", ["fighter", ...MEANS], deeds),
    ),
    notes.map(remark),
  ];
}

function howMany({ enemy, players, counts }) {
  const rows = counts.filter((row) => row.fights).map((row) => [
    [`${row.count} × `, h("bdi", enemy)],
    h("div.chance", bar(row.win), h("span", h("b", percent(row.win)), plusMinus(row.margin))),
    percent(row.any_falls),
    percent(row.any_destroyed),
  ]);
  return [
    table("Each count", ["against", "the players win", "one falls", "one dies"], rows),
    remark(`The players' characters are taken to be ${players.join(", ")}.`),
  ];
}

/** A place where one forecast at a time is shown as it runs. */
function display(draw) {
  const [status, answer] = [h("div"), h("div.stack")];
  let running;

  async function run(query) {
    running?.abort();
    const { signal } = (running = new AbortController());
    const progress = h("progress", { max: 1, value: 0, "aria-label": "How much is done" });
    const label = h("span.dim", "Starting…");
    const working = h("div.row.progress", progress, label, button("Stop", () => running.abort()));
    trouble("");
    fill(status, working);
    fill(answer);
    try {
      const response = await request("forecast", { body: {}, query, signal });
      for await (const [name, data] of events(response)) {
        if (name === "error") throw new Error(data.message);
        if (name === "forecast") return fill(answer, draw(data));
        if (name === "queued") label.textContent = "Waiting for other forecasts…";
        if (name === "progress" && data.estimate) {
          [progress.value, label.textContent] = [data.done, "Refining…"];
          fill(answer, draw(data.estimate));
        }
      }
      throw new Error("The forecast was cut short. Try again.");
    } catch (error) {
      if (!signal.aborted) trouble(error.message);
    } finally {
      working.remove();
    }
  }

  return { elements: [status, answer], run, stop: () => running?.abort() };
}

function samplePane() {
  const told = h("div.sample");
  async function play() {
    trouble("");
    try {
      const lines = await ask("forecast/sample", { body: {}, seconds: SAMPLE_SECONDS });
      fill(told, lines.map(paragraph));
    } catch (error) {
      trouble(error.message);
    }
  }
  return [remark("Read one fight in full, to judge the tactics."), h("div.row", button("Play a sample fight", play)), told];
}

export function openForecast() {
  const [margin, countMargin] = [select(MARGINS, "0.02"), select(MARGINS, "0.05")];
  const [enemy, most] = [select([], "", { required: true }), number("", { min: 1, placeholder: "any" })];
  const counts = display(howMany);
  const whole = display((forecast) => {
    if (!enemy.length) enemy.append(...forecast.enemies.map((name) => new Option(name, name)));
    return outlook(forecast);
  });
  // It is not awaited, so that its button can start it anew.
  const forecast = () => void whole.run({ margin: margin.value });
  function count() {
    whole.stop();
    counts.run({ margin: countMargin.value, enemy: enemy.value, most: most.value || undefined });
  }

  openDialog(
    "Forecast",
    h("p.dim", "The sides fight it out many times from where they stand. The table is not changed."),
    tabs(
      ["As it stands", form([field("Stop at", margin)], "Run again", forecast), whole.elements],
      [
        "How many?",
        form([field("Enemy", enemy), field("Up to", most), field("Each to", countMargin)], "Try each count", count),
        counts.elements,
      ],
      ["Sample", samplePane()],
    ),
  );
  onClose(() => [whole, counts].forEach((each) => each.stop()));
  forecast();
}
