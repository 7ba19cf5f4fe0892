
// Sends a form that has data-in-place without leaving the page. What is typed in it is kept in
// this tab until it has been taken, so that it outlasts paging and signing in again.

const TYPED = "[data-in-place] :is(textarea, select, input:not([type=hidden]))";
const refusal = document.getElementById("refusal");
const restored = new WeakSet();
const sending = new WeakMap();

function draftKey(field) {
  return ["draft", page.user, field.form.id, field.name].join(" ");
}

function restoreDrafts() {
  for (const field of document.querySelectorAll(TYPED)) {
    const draft = restored.has(field) ? null : sessionStorage.getItem(draftKey(field));
    if (draft !== null) field.value = draft;
    restored.add(field);
  }
}

function showRefusal(heading, advice) {
  steadily(() => {
    refusal.querySelector("b").textContent = heading + ".";
    refusal.querySelector("span").textContent = advice;
    refusal.hidden = false;
  });
}

function hideRefusal() {
  if (!refusal.hidden) steadily(() => (refusal.hidden = true));
}

function quoted(button) {
  return `“${button.textContent}”`;
}

function showDoubt(button, cause) {
  showRefusal(quoted(button) + " may not have been taken", cause + ". Check this page once it is live.");
}

// So that signing in again leads back to this form, among the same calls.
function returnTo(form) {
  document.querySelector("#trouble a").search = new URLSearchParams({ next: form.elements.back.value });
}

// Whether it was taken.
async function send(form, button) {
  const action = button.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form));
  const { response, copy } = await request(action, { method: "POST", body, redirect: "manual" });
  if (response.type === "opaqueredirect") {
    form.querySelectorAll(TYPED).forEach((field) => sessionStorage.removeItem(draftKey(field)));
    form.reset();
    return true;
  }
  if (response.status === 401) {
    showRefusal(quoted(button) + " was not taken", "Sign in, and then send it again.");
  } else if (response.status >= 500) {
    showDoubt(button, copy.querySelector("main h1")?.textContent ?? "The console did not answer");
  } else {
    showRefusal(copy.querySelector("main h1").textContent, copy.querySelector("main p").textContent);
  }
  return false;
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  const button = event.submitter ?? form.querySelector("button");
  const first = sending.get(form);
  if (first) {
    if (first !== button) showRefusal(quoted(button) + " was not sent", `You had pressed ${quoted(first)} first.`);
    return;
  }
  sending.set(form, button);
  form.setAttribute("aria-busy", "true");
  hideRefusal();
  returnTo(form);
  const taken = await send(form, button).catch(() => showDoubt(button, "The console did not answer"));
  // A form that was taken is empty now, and the rest of a double click must not send it so.
  setTimeout(() => sending.delete(form), taken ? SETTLE_MILLIS : 0);
  pollNow();
  await refreshRegions();
  form.removeAttribute("aria-busy");
});
addEventListener("input", ({ target }) => {
  if (!target.matches(TYPED)) return;
  sessionStorage.setItem(draftKey(target), target.value);
  returnTo(target.form);
});
// Nobody may go away believing that they have answered, halted or signed out.
addEventListener("ignored", ({ target }) => {
  if (target.form?.method === "post" && sending.get(target.form) !== target) {
    showRefusal(quoted(target) + " was not sent", "The button had just appeared or moved. Press it again if you meant it.");
  }
});
refusal.querySelector("button").addEventListener("click", hideRefusal);
addEventListener("patched", restoreDrafts);
restoreDrafts();
