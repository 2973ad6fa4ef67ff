// Inviting players and spectators.

import { openDialog, part } from "./dialog.js";
import { button, field, fill, form, h, input, select } from "./dom.js";
import { ask } from "./net.js";
import { attempt, quoted, say, tell, trouble } from "./say.js";

const ROLES = { player: "player", spectator: "spectator", storyteller: "Storyteller" };
const RANKS = { ...ROLES, host: "Storyteller of every table" };
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

async function qrCode(link) {
  const rows = await ask("qr", { body: { link } });
  const size = { width: rows.length, height: rows.length };
  const canvas = h("canvas.qr", { ...size, role: "img", "aria-label": "The link as a QR code" });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => row.forEach((dark, x) => dark && pen.fillRect(x, y, 1, 1)));
  return canvas;
}

function freshLink(name, address, { login, token }) {
  const box = input("", { readonly: true, "aria-label": `Link for ${name}` });
  const code = h("div.stack");
  const update = () => {
    box.value = `${address.value.trim().replace(/\/+$/, "")}/#${token}`;
    fill(code);
  };
  const scan = button("QR code", () => attempt(async () => fill(code, !code.firstChild && (await qrCode(box.value)))));
  address.addEventListener("input", update);
  update();
  const copy = button("Copy", () => {
    box.select();
    // The clipboard API is missing over plain HTTP, as on a home network.
    if (document.execCommand("copy")) copy.textContent = "Copied";
  }, ".primary");
  return h("div.fresh", { "data-login": login }, h("p", "For ", h("bdi.name", name), ". It is shown only now."), h("div.row", box, copy, scan), code);
}

/** The address that links begin with, and what to say if phones may not reach it. */
function reach({ url, nearby }) {
  const here = url ?? new URL(".", location).href;
  if (!LOOPBACK.test(new URL(here).hostname)) return [input(here)];
  if (nearby.length) {
    const address = select(nearby);
    return [address, nearby.length > 1 && field("This computer’s address on the players’ network", address)];
  }
  const advice = ["These links work only on this computer. For phones on your network, start it again as "];
  return [input(here), h("p.dim.small", advice, h("code", "nightfight serve --host 0.0.0.0"), ".")];
}

function about({ name, rank, plays, own }) {
  const role = [RANKS[rank], plays.length && `plays ${plays.join(", ")}`, own && "yours"].filter(Boolean).join(", ");
  return h("span", h("bdi", name), h("span.dim", ` · ${role}`));
}

/** A link's row. What is done to it shows in place, so that no other row comes under the pointer. */
function linkRow(link, address) {
  const [row, fresh] = [h("div.link"), h("div.stack", { role: "status" })];
  let { login } = link;
  const replace = () =>
    attempt(async () => {
      const renewed = await ask("renew", { body: { login } });
      withdraw(login);
      login = renewed.login;
      fill(fresh, freshLink(link.name, address, renewed));
    });
  const revoke = () =>
    attempt(async () => {
      await ask("revoke", { body: { login } });
      withdraw(login);
      fill(row, h("span", h("s", h("bdi", link.name)), h("span.dim", " · revoked")));
    });
  fill(row, about(link), button("Replace", replace, ".quiet"), !link.own && button("Revoke", revoke, ".quiet"));
  return h("li", row, fresh);
}

/** Strike out a link that is on show and no longer works. It keeps its room. */
function withdraw(login) {
  for (const shown of document.querySelectorAll(`.fresh[data-login="${CSS.escape(login)}"]`)) {
    shown.style.minHeight = `${shown.offsetHeight}px`;
    fill(shown, h("p.dim", "The link that was here no longer works."));
  }
}

export async function openLinks(board) {
  const first = await attempt(() => ask("links"));
  if (!first) return;
  const [address, advice] = reach(first);
  const fresh = h("div.stack", { role: "status" });
  const list = h("ul.links", first.links.map((link) => linkRow(link, address)));

  const name = input("", { required: true, size: 14, autofocus: true });
  const free = board.fighters.filter(({ player }) => !player).map((f) => [f.spelt, f.name]);
  const fighter = select([["", "will bring one"], ...free]);
  const fighterField = field("Fighter", fighter);
  const role = select(Object.entries(ROLES), "player", { onchange: () => (fighterField.hidden = role.value !== "player") });

  async function invite(invitation, plays) {
    const made = await attempt(() => ask("links", { body: invitation }));
    if (!made) return;
    if (made.question) {
      return tell(made.question, button("Share that seat", () => invite({ ...invitation, share: true }, plays), ".offered"));
    }
    fresh.prepend(freshLink(invitation.name, address, made));
    if (plays && (await say(`assign ${plays.value} ${quoted(invitation.name)}`))) plays.remove();
    // Not `attempt`, which would wipe a refusal of that line.
    const { links } = await ask("links").catch((error) => trouble(error.message) ?? { links: [] });
    list.append(...links.filter(({ login }) => login === made.login).map((link) => linkRow(link, address)));
    name.value = "";
    name.focus();
  }
  const submit = () =>
    invite({ name: name.value, rank: role.value }, role.value === "player" && fighter.value && fighter.selectedOptions[0]);

  openDialog(
    "Invite",
    part("A link for each person", form([field("Name", name), field("Role", role), fighterField], "Make a link", submit, ".primary"), advice, fresh),
    part("Links that work", list),
  );
}
