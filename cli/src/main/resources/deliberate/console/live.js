
// Keeps an open page up to date, and says so only while it is. The frame (who is signed in, halts,
// the count of held calls) is cheap and read often. The page's own regions are read when the
// frame's stamp changes.

const POLL_MILLIS = 1500;
const SLOW_MILLIS = 4000;
const GIVE_UP_MILLIS = 60_000;
const EXPLANATIONS = {
  "Signed out": "You are signed out, so this page is not updating. What you typed is kept.",
  "Offline": "The console does not answer. This page may be out of date, and would not show a halt.",
  "Out of date": "This page could not be read again, so it may be out of date. Reload it to see why.",
};

const page = document.body.dataset;
const regions = page.source ? [...document.querySelectorAll("main [data-live]")] : [];
const showNew = document.getElementById("show-new");
const trouble = { frame: page.outage ? "Outage" : "", regions: "" };
let title = document.title.slice(page.titlePrefix.length);
let behind = Boolean(page.behind);
let readStamp = null;
let nextReadAt = 0;
let reading = Promise.resolve();
let pollTimer = null;

function showStatus() {
  const problem = trouble.frame || trouble.regions;
  const live = !problem && !behind && regions.length > 0;
  const status = document.getElementById("link");
  const text = problem || (live ? "Live" : "Not updating");
  if (status.textContent !== text) status.textContent = text;
  status.className = problem ? "stopped" : live ? "fine" : "unknown";
  document.body.classList.toggle("stale", Boolean(problem));
  document.title = page.titlePrefix + title;
  const notice = document.getElementById("trouble");
  const [words, link] = notice.children;
  const explanation = EXPLANATIONS[problem] ?? "";
  if (words.textContent === explanation) return;
  steadily(() => {
    words.textContent = explanation;
    link.textContent = problem === "Signed out" ? "Sign in again" : "";
    link.hidden = !link.textContent;
    notice.hidden = !explanation;
  });
}

function report(part, problem) {
  trouble[part] = problem;
  showStatus();
}

async function request(address, options) {
  const response = await fetch(address, { ...options, signal: AbortSignal.timeout(GIVE_UP_MILLIS) });
  return { response, copy: new DOMParser().parseFromString(await response.text(), "text/html") };
}

// Null if it failed, which the status then says.
async function read(part, address) {
  const slow = setTimeout(() => trouble[part] || report(part, "Waiting"), SLOW_MILLIS);
  try {
    const { response, copy } = await request(address);
    if (response.ok && copy.getElementById("who")) return copy;
    report(part, part === "frame" ? "Offline" : "Out of date");
  } catch {
    report(part, "Offline");
  } finally {
    clearTimeout(slow);
  }
  return null;
}

// The words on the button that lets a list's changes in; empty if it has the same rows.
function waitingRows(list, fresh) {
  const [shown, wanted] = [list, fresh].map((each) => [...each.children].map((row) => row.id));
  if (shown.length === 0 || shown.join() === wanted.join()) return "";
  const added = wanted.findIndex((id) => shown.includes(id));
  const noun = list.dataset.newestFirst;
  if (added === 0 || wanted.length === 0) return "Update the list";
  return added < 0 ? `Show new ${noun}s` : `Show ${added} new ${noun}${added > 1 ? "s" : ""}`;
}

function patchRegions(copy, admitRows) {
  let waiting = "";
  const keepsRows = (list, fresh) => {
    const words = !admitRows && list.matches("[data-newest-first]") && waitingRows(list, fresh);
    waiting = words || waiting;
    return Boolean(words);
  };
  for (const region of regions) patch(region, copy.getElementById(region.id), keepsRows);
  showNew.textContent = waiting;
  showNew.hidden = !waiting;
}

async function readRegions(admitRows) {
  const began = Date.now();
  const copy = await read("regions", page.source);
  if (!copy) {
    readStamp = null;
  } else if (regions.some((region) => !copy.getElementById(region.id))) {
    location.reload(); // It is another page now, as after an outage.
  } else if (page.user && !copy.body.dataset.user) {
    readStamp = null; // Signed out just now: the forms stay, with what was typed in them.
  } else {
    steadily(() => patchRegions(copy, admitRows));
    page.source = copy.body.dataset.source;
    title = copy.title.slice(copy.body.dataset.titlePrefix.length);
    report("regions", "");
    dispatchEvent(new Event("patched"));
  }
  // A page that is slow to make rests in proportion.
  nextReadAt = Date.now() + Math.min(3 * (Date.now() - began), GIVE_UP_MILLIS / 2);
}

// One at a time, so that an older copy never follows a newer one.
function refreshRegions(admitRows = false) {
  nextReadAt = Infinity;
  reading = reading.then(() => readRegions(admitRows)).catch((error) => {
    report("regions", "Out of date");
    reportError(error);
  });
  return reading;
}

async function refreshFrame() {
  const copy = await read("frame", "/live/frame?on=" + encodeURIComponent(page.address));
  if (!copy) return;
  const now = copy.body.dataset;
  const signedOut = page.user && !now.user && !now.userUnknown;
  if (now.user) page.user = now.user;
  page.titlePrefix = now.titlePrefix;
  behind = Boolean(now.behind);
  const parts = [...document.querySelectorAll("[data-frame]")]
    .map((part) => [part, copy.getElementById(part.id) ?? part.cloneNode()])
    .filter(([part, fresh]) => !part.isEqualNode(fresh));
  if (parts.length > 0) steadily(() => parts.forEach(([part, fresh]) => patch(part, fresh)));
  report("frame", now.outage ? "Outage" : signedOut ? "Signed out" : "");
  if (!trouble.frame && regions.length > 0 && now.stamp !== readStamp && Date.now() >= nextReadAt) {
    readStamp = now.stamp;
    refreshRegions();
  }
}

async function poll() {
  clearTimeout(pollTimer);
  pollTimer = null;
  try {
    await refreshFrame();
  } finally {
    pollTimer = setTimeout(poll, document.hidden ? 10 * POLL_MILLIS : POLL_MILLIS);
  }
}

function pollNow() {
  if (pollTimer !== null) poll();
}

// A sign-in page that may show nothing else has nothing to keep up with.
if (regions.length > 0 || document.getElementById("waiting")) {
  showStatus();
  pollTimer = setTimeout(poll, POLL_MILLIS);
}
// The inbox's own address would show other cards after Back, so the history gets its source.
addEventListener("click", ({ target }) => {
  if (page.source !== page.address && target.closest("a")) history.replaceState(null, "", page.source);
});
document.addEventListener("visibilitychange", () => document.hidden || pollNow());
showNew.addEventListener("click", async () => {
  await refreshRegions(true);
  const newest = document.querySelector("[data-newest-first] > *");
  if (newest) steadily(() => newest.scrollIntoView({ block: "nearest" }));
  newest?.querySelector("a")?.focus({ preventScroll: true });
});
