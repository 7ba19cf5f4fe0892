
// Sends a form that has data-in-place without leaving the page. What is typed in it is kept in
// this tab until it has been taken, so that it outlasts paging and signing in again.

const TYPED = "[data-in-place] :is(textarea, select, input:not([type=hidden]))";
const refusal = document.getElementById("refusal");
const restored = new WeakSet();
const sending = new WeakSet();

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

async function send(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const body = new URLSearchParams(new FormData(form));
  const { response, copy } = await request(action, { method: "POST", body, redirect: "manual" });
  if (response.type === "opaqueredirect") {
    form.querySelectorAll(TYPED).forEach((field) => sessionStorage.removeItem(draftKey(field)));
    form.reset();
  } else if (response.status === 401) {
    showRefusal("That was not taken", "Sign in, and then send it again.");
  } else {
    showRefusal(copy.querySelector("main h1").textContent, copy.querySelector("main p").textContent);
  }
}

addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-in-place]")) return;
  event.preventDefault();
  if (sending.has(form)) return;
  sending.add(form);
  form.setAttribute("aria-busy", "true");
  refusal.hidden = true;
  await send(form, event.submitter).catch(() =>
    showRefusal("The console did not answer", "This page will show whether that was taken, once it does."));
  pollNow();
  await refreshRegions();
  form.removeAttribute("aria-busy");
  sending.delete(form);
});
addEventListener("input", ({ target }) => {
  if (target.matches(TYPED)) sessionStorage.setItem(draftKey(target), target.value);
});
refusal.querySelector("button").addEventListener("click", () => steadily(() => (refusal.hidden = true)));
addEventListener("patched", restoreDrafts);
restoreDrafts();
