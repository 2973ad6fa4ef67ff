// Inviting players and spectators.

import { openDialog, part } from "./dialog.js";
import { button, field, fill, form, h, input, select } from "./dom.js";
import { ask } from "./net.js";
import { attempt, quoted, say } from "./say.js";

const RANKS = { host: "every table", storyteller: "Storyteller", player: "player", spectator: "watching" };
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

async function qrCode(link) {
  const rows = await ask("qr", { body: { link } });
  const size = { width: rows.length, height: rows.length };
  const canvas = h("canvas.qr", { ...size, role: "img", "aria-label": "The link as a QR code" });
  const pen = canvas.getContext("2d");
  rows.forEach((row, y) => row.forEach((dark, x) => dark && pen.fillRect(x, y, 1, 1)));
  return canvas;
}

function freshLink(name, address, token) {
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
  return h("div.fresh", h("p", "For ", h("bdi.name", name), ". It is shown only now."), h("div.row", box, copy, scan), code);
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

export async function openLinks(board) {
  const first = await attempt(() => ask("links"));
  if (!first) return;
  const [address, advice] = reach(first);
  const [fresh, list] = [h("div.stack", { role: "status" }), h("ul.links")];
  const shown = new Map();

  /** Make, renew or revoke a link, and show the result. */
  const change = (path, body, name) =>
    attempt(async () => {
      const { login, token } = await ask(path, { body });
      shown.delete(body.login);
      if (token) shown.set(login, freshLink(name, address, token));
      fill(fresh, [...shown.values()].reverse());
      drawList((await ask("links")).links);
      return true;
    });

  function drawList(links) {
    const rows = links.map(({ login, name, rank, own }) =>
      h(
        "li",
        h("span", h("bdi", name), h("span.dim", ` · ${RANKS[rank]}${own ? ", yours" : ""}`)),
        button("Replace", () => change("renew", { login }, name), ".quiet"),
        !own && button("Revoke", () => change("revoke", { login }), ".quiet"),
      ),
    );
    fill(list, rows);
  }

  const name = input("", { required: true, size: 14, autofocus: true });
  const free = board.fighters.filter(({ player }) => !player).map((f) => [f.spelt, f.name]);
  const fighter = select([["", "will bring one"], ...free]);
  const invite = async () => {
    if (!(await change("links", { name: name.value, rank: "player" }, name.value))) return;
    if (fighter.value && (await say(`assign ${fighter.value} ${quoted(name.value)}`))) {
      fighter.selectedOptions[0].remove();
    }
    name.value = "";
    name.focus();
  };
  const other = (label, holder, rank) => button(label, () => change("links", { name: holder, rank }, holder));
  drawList(first.links);
  openDialog(
    "Invite",
    part(
      "A link for each player",
      form([field("Player’s name", name), field("Fighter", fighter)], "Make a link", invite, ".primary"),
      h(
        "div.row",
        other("Link for spectators", "Spectators", "spectator"),
        other("Link for another Storyteller", "Storyteller", "storyteller"),
      ),
      advice,
      fresh,
    ),
    part("Links that work", list),
  );
}
