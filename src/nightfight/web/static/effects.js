// Effects and the Beast: on a fighter's card, and in the Storyteller's forms.

import { finish, lineButton, part, ruling } from "./dialog.js";
import { capital, field, fill, form, h, input, number, select } from "./dom.js";
import { quoted, say } from "./say.js";

export const TESTS = { frenzy: "frenzy", rotschreck: "Rötschreck" };
const ENDS = [["", "the scene"], ["for", "some turns"], ["lasting", "until lifted"]];
const CHANGES = ["dice -2", "diff +1", "str +2", "soak dice +2", "attackers diff +2", "no actions", "no defence", "no wounds", "hurts 1 lethal", "heals 1"];
// What would end the command, or start another.
const ONE_NAME = '[^,;:#<>"]+';
const ONE_COMMAND = '[^;#"]*';

/** A fighter, or all of its side, as a line must have them. */
export const fighterOrSide = ({ name, spelt, side }) =>
  select([[spelt, name], ...(side ? [[quoted(side), `all of ${side}`]] : [])]);

/** An effect on a card. Whoever may lift it has a button for that. */
export function effectTag(board, fighter, { name, label, changes, user }) {
  const mayLift = board.role === "storyteller" || board.fighters.some((each) => each.mine && each.name === user);
  const onclick = (event) => {
    event.stopPropagation();
    say(`lift ${fighter.spelt} ${name}`);
  };
  const told = `Lift ${name} from ${fighter.name}`;
  const lift = mayLift && h("button", { onclick, title: told, "aria-label": told, "data-key": told }, "×");
  return h("span.tag.effect", { title: changes.join(", ") }, label, lift);
}

function giving(fighter, { effects }) {
  const [about, own] = [h("p.dim.small.wide"), h("div.row.wide")];
  const name = input("", { required: true, size: 12, pattern: ONE_NAME, placeholder: "dazed" });
  const changes = input("", { size: 24, pattern: ONE_COMMAND, placeholder: "str +3, dice -1" });
  const append = ({ target }) => {
    changes.value = [changes.value.trim(), target.value].filter(Boolean).join(", ");
    target.value = "";
  };
  const usual = select([["", "choose…"], ...CHANGES], "", { onchange: append });
  const turns = number(1, { min: 0, required: true });
  const turnsField = field("Turns", turns);
  const show = () => {
    fill(about, effect.value ? capital(effects[effect.value]) : "With no changes, it is a reminder.");
    fill(own, !effect.value && [field("Called", name), field("Changes", changes), field("Add a change", usual)]);
    turnsField.hidden = turns.disabled = end.value !== "for";
  };
  const effect = select([["", "one of my own…"], ...Object.keys(effects).sort()], "blinded", { onchange: show });
  const [end, whom] = [select(ENDS, "", { onchange: show }), fighterOrSide(fighter)];
  show();
  const submit = () => {
    const what = effect.value ? [effect.value] : [name.value, changes.value.trim()];
    const clauses = [...what, end.value === "for" ? `for ${turns.value}` : end.value];
    return finish(`effect ${whom.value} ${clauses.filter(Boolean).join(", ")}`);
  };
  const fields = [field("Effect", effect), field("On", whom), field("Lasts", end), turnsField, own, about];
  return form(fields, "Give the effect", submit, ".primary");
}

function lifting(board, { spelt, side, effects }) {
  const allies = board.fighters.filter((each) => side && each.side === side);
  const shared = (name) => allies.filter((ally) => ally.effects.some((each) => each.name === name)).length > 1;
  return effects.map(({ name, label, changes }) =>
    h(
      "div.row.borne",
      h("p", h("b", capital(label)), " ", h("span.dim.small", changes.join(", "))),
      lineButton(`Lift ${name}`, `lift ${spelt} ${name}`),
      shared(name) && lineButton(`Lift it from all of ${side}`, `lift ${quoted(side)} ${name}`),
    ),
  );
}

function testing(fighter, { triggers }) {
  const causes = Object.entries(TESTS).flatMap(([test, title]) => [
    ...triggers.filter(([of]) => of === test).map(([, cause, at]) => [`${test} ${cause}`, `${capital(title)}: ${cause} (${at})`]),
    [`${test} `, `${capital(title)}: another cause`],
  ]);
  const difficulty = number("", { min: 2, max: 10, placeholder: "usual" });
  const controls = { Against: select(causes, "frenzy provoked"), Who: fighterOrSide(fighter), "At difficulty": difficulty };
  return ruling("Call for the test", controls, (cause, who, at) => {
    const [test, ...words] = cause.split(" ");
    return `${test} ${who} ${at || words.join(" ")}`.trim();
  });
}

export const effectsTab = (board, fighter, lists) => [
  "Effects",
  fighter.effects.length > 0 && part("In force", lifting(board, fighter)),
  part("Give an effect", giving(fighter, lists)),
  part("The Beast", testing(fighter, lists)),
];
