// A press counts once. The first half of a double click may redraw the page or close a dialog, so
// the second is dropped wherever it lands. A control that is marked data-repeat takes both.

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 30;
const PRESSED = "button, summary";

let touching = false;
let last = null;

// Not every phone counts taps in `detail`.
const isSecondTap = ({ timeStamp, clientX, clientY }) =>
  touching && timeStamp - last.timeStamp < DOUBLE_TAP_MS && Math.hypot(clientX - last.clientX, clientY - last.clientY) < DOUBLE_TAP_PIXELS;

function drop(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onClick(event) {
  const { detail, target, timeStamp, clientX, clientY } = event;
  // A click that a key or a script made has no detail.
  if (!detail || target.closest("[data-repeat]")) return;
  const pressed = Boolean(target.closest(PRESSED));
  if (last && (pressed || last.pressed) && (detail > 1 || isSecondTap(event))) drop(event);
  else last = { pressed, timeStamp, clientX, clientY };
}

export function guardClicks() {
  const capture = { capture: true };
  addEventListener("pointerdown", ({ pointerType }) => (touching = pointerType === "touch"), capture);
  addEventListener("click", onClick, capture);
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && !event.target.matches("textarea") && drop(event), capture);
}
