// Keeps an open page up to date. Every page works without this script.
"use strict";

const POLL_MILLIS = 1500;
const status = document.getElementById("link");
const served = new Map(); // each live region's markup, as the server last sent it
let stamp = document.body.dataset.stamp;

function say(text, tone) {
  if (status.textContent !== text) status.textContent = text;
  status.className = tone;
}

function folds(region) {
  const seen = new Map();
  return new Map([...region.querySelectorAll("details")].map((details) => {
    const owner = details.closest("[id]").id;
    seen.set(owner, (seen.get(owner) ?? 0) + 1);
    return [owner + " " + seen.get(owner), details];
  }));
}

function replace(region, fresh) {
  const before = folds(region);
  const focusable = () => [...region.querySelectorAll("a, summary")];
  const identity = (element) => element.getAttribute("href") ?? element.textContent;
  const focused = focusable().find((element) => element === document.activeElement);
  for (const [key, details] of folds(fresh)) details.open = (before.get(key) ?? details).open;
  region.replaceChildren(...fresh.childNodes);
  if (focused) {
    focusable().find((each) => identity(each) === identity(focused))?.focus({ preventScroll: true });
  }
}

// No card moves, so a click never lands on a call other than the one that was read.
function extend(region, fresh) {
  const waiting = new Set([...fresh.children].map((card) => card.id));
  for (const card of region.children) {
    if (!waiting.has(card.id) && !card.classList.contains("gone")) {
      card.classList.add("gone");
      card.querySelector(".badge").textContent = "closed";
      card.querySelectorAll("button, textarea, select").forEach((each) => (each.disabled = true));
    }
  }
  region.append(...[...fresh.children].filter((card) => !document.getElementById(card.id)));
}

async function text(address) {
  const response = await fetch(address);
  if (response.status === 401) throw new Error("Signed out");
  if (response.status >= 500) throw new Error("Offline");
  return response.text();
}

async function update() {
  const latest = await text("/live?on=" + encodeURIComponent(location.pathname));
  if (latest === stamp || !getSelection().isCollapsed) return;
  const page = new DOMParser().parseFromString(await text(location.href), "text/html");
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh && fresh.innerHTML !== served.get(region.id)) {
      served.set(region.id, fresh.innerHTML);
      (region.dataset.live === "steady" ? extend : replace)(region, fresh);
    }
  }
  document.title = page.title;
  stamp = latest;
}

async function poll() {
  try {
    await update();
    say("Live", "fine");
  } catch (error) {
    say(error.message === "Signed out" ? error.message : "Offline", "stopped");
  }
  setTimeout(poll, document.hidden ? 10 * POLL_MILLIS : POLL_MILLIS);
}

function unfoldTarget() {
  const details = document.getElementById(location.hash.slice(1))?.querySelector(":scope > details");
  if (details) details.open = true;
}

for (const region of document.querySelectorAll("[data-live]")) served.set(region.id, region.innerHTML);
if (stamp) {
  say("Live", "fine");
  setTimeout(poll, POLL_MILLIS);
}
unfoldTarget();
addEventListener("hashchange", unfoldTarget);

const filters = document.querySelector(".filters");
if (filters) {
  if (matchMedia("(min-width: 48rem)").matches) filters.querySelector("details").open = true;
  addEventListener("keydown", (event) => {
    if (event.key === "/" && !event.target.matches("input, select")) {
      event.preventDefault();
      filters.elements.q.focus();
    }
  });
}
