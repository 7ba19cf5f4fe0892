
// The one rule for every change to an open page: what the reader is at stays where it is, and a
// control that appears or moves takes no click that was meant for what was there before.

const SETTLE_MILLIS = 700; // longer than a double click, and than it takes to stop a tap
const settledAt = new WeakMap();
let pressedAt = null;

function isInView(element) {
  const box = element.getBoundingClientRect();
  return box.bottom > 0 && box.top < innerHeight;
}

function ancestry(element) {
  return element?.closest("main") ? [element, ...ancestry(element.parentElement)] : [];
}

// What is under the pointer, or has the focus, or is being read; then the elements around it.
function readersPlace() {
  const pointedAt = matchMedia("(hover: hover)").matches ? [...document.querySelectorAll("main :hover")].pop() : null;
  const read = scrollY > 0 ? document.elementFromPoint(innerWidth / 2, innerHeight / 2) : null;
  const places = [pointedAt, document.activeElement, read].filter((each) => each?.matches("main *") && isInView(each));
  // A whole list says less of where the reader is than a row in it.
  return ancestry(places.find((each) => !each.matches("[data-live], ol, ul")) ?? places[0]);
}

function boxes(elements) {
  return new Map([...elements].map((element) => [element, element.getBoundingClientRect()]));
}

function holdOff(control, millis) {
  const until = Date.now() + millis;
  settledAt.set(control, until);
  control.setAttribute("aria-disabled", "true");
  setTimeout(() => settledAt.get(control) === until && control.removeAttribute("aria-disabled"), millis);
}

function scrollBack(place) {
  const [anchor, before] = [...place].find(([element]) => element.isConnected) ?? [];
  const shift = anchor ? anchor.getBoundingClientRect().top - before.top : 0;
  if (Math.abs(shift) < 1) return;
  document.body.style.minHeight = scrollY + shift + innerHeight + "px";
  scrollBy(0, shift);
}

function steadily(change) {
  const place = boxes(readersPlace());
  const focused = ancestry(document.activeElement);
  const cards = boxes(document.querySelectorAll("[data-keeps-heights] > *"));
  const controls = boxes(document.querySelectorAll("a, button"));
  const notices = document.querySelector(".notices");
  const cover = notices.getBoundingClientRect();
  change();
  for (const [card, now] of boxes(cards.keys())) {
    if (now.height < cards.get(card).height) card.style.minHeight = cards.get(card).height + "px";
  }
  scrollBack(place);
  if (focused.length > 0 && !focused[0].isConnected) {
    const around = focused.find((element) => element.isConnected && element.id);
    around.tabIndex = -1;
    around.focus({ preventScroll: true });
  }
  const coverShrank = notices.getBoundingClientRect().height < cover.height;
  for (const [control, now] of boxes(document.querySelectorAll("a, button"))) {
    const before = controls.get(control);
    const moved = !before || Math.hypot(now.top - before.top, now.left - before.left) > 2;
    const uncovered = coverShrank && now.bottom > cover.top;
    if ((moved || uncovered) && now.bottom > 0 && now.top < innerHeight) holdOff(control, SETTLE_MILLIS);
  }
}

addEventListener("pointerdown", () => (pressedAt = Date.now()), true);
addEventListener("pointercancel", () => (pressedAt = null), true);
addEventListener("click", (event) => {
  const began = pressedAt ?? Date.now();
  pressedAt = null;
  // A key acts on what has the focus, wherever that has moved.
  if (event.detail === 0) return;
  const control = event.target.closest("a, button");
  if (began < settledAt.get(control)) {
    event.preventDefault();
    event.stopPropagation();
    control.dispatchEvent(new Event("ignored", { bubbles: true }));
  } else {
    sessionStorage.clickedAt = Date.now();
  }
}, true);

// A key that is held down presses once.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});

// The first half of a double click may have opened this page. Without a script, the style sheet sees to that.
const sinceClick = Date.now() - (sessionStorage.clickedAt ?? 0);
if (sinceClick >= 0 && sinceClick < SETTLE_MILLIS) {
  document.querySelectorAll(".consequential button").forEach((button) => holdOff(button, SETTLE_MILLIS));
}
document.documentElement.classList.add("scripted");
