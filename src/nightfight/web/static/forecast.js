// Forecasting the encounter by fighting it many times.

import { onClose, openDialog, part } from "./dialog.js";
import { bar, button, capital, field, fill, form, h, percent, select } from "./dom.js";
import { events, request } from "./net.js";
import { trouble } from "./say.js";

const SIZES = [500, 2000, 10000];
const FATES = ["incapacitated", "staked", "torpor", "dead"];

function result({ wins, margins, draws, fights, mean_turns: turns, fighters, left_out: leftOut }) {
  const share = (name, chance, margin) =>
    h("li", h("bdi", name), bar(chance), h("span", h("b", percent(chance)), margin));
  const sides = Object.entries(wins).map(([side, chance]) =>
    share(side, chance, h("span.dim", ` ± ${(margins[side] * 100).toFixed(1)}`)),
  );
  const fates = FATES.filter((fate) => Object.values(fighters).some((each) => each[fate]));
  const rows = Object.entries(fighters).map(([name, fighter]) =>
    h("tr", h("th", { scope: "row" }, name), fates.map((fate) => h("td", percent(fighter[fate])))),
  );
  const heading = h("tr", h("td"), fates.map((fate) => h("th", { scope: "col" }, capital(fate))));
  return [
    part(
      "Who wins",
      h("ul.wins", sides, draws > 0 && share("Nobody", draws)),
      h("p.dim.small", `${fights.toLocaleString()} fights, of ${turns.toFixed(1)} turns on average.`),
    ),
    part("How each ends", h("table", heading, rows)),
    leftOut.length > 0 && h("p.dim.small", `Left out, as gone or on no side: ${leftOut.join(", ")}.`),
  ];
}

export function openForecast() {
  const size = select(SIZES.map((n) => [n, n.toLocaleString()]), SIZES[0]);
  const output = h("div.stack");
  let running;

  async function run() {
    running?.abort();
    const { signal } = (running = new AbortController());
    const [fights, count] = [Number(size.value), h("span.dim", "Starting…")];
    const progress = h("progress", { max: fights, value: 0, "aria-label": "Fights played" });
    const working = h("div.row.progress", progress, count, button("Stop", () => running.abort()));
    trouble("");
    fill(output, working);
    try {
      const response = await request("forecast", { body: {}, query: { fights }, signal });
      for await (const [name, data] of events(response)) {
        if (name === "error") throw new Error(data.message);
        if (name === "forecast") return fill(output, result(data));
        if (name === "queued") count.textContent = "Waiting for other forecasts…";
        if (name === "progress") [progress.value, count.textContent] = [data, `${data} of ${fights}`];
      }
      throw new Error("The forecast was cut short. Try again.");
    } catch (error) {
      if (!signal.aborted) trouble(error.message);
      return working.remove();
    }
  }

  openDialog(
    "Forecast",
    h("p.dim", "The sides fight it out many times from where they stand. The table is not changed."),
    form([field("Fights", size)], "Run again", run),
    output,
  );
  onClose(() => running.abort());
  run();
}
