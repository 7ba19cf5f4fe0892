
// Small conveniences. Every page works without the scripts.

function unfoldTarget() {
  const details = document.getElementById(location.hash.slice(1))?.querySelector(":scope > details");
  if (details) details.open = true;
}

unfoldTarget();
addEventListener("hashchange", unfoldTarget);

const filters = document.querySelector("form.filters");
const moreFilters = filters?.querySelector("details");
if (moreFilters && matchMedia("(min-width: 48rem)").matches) moreFilters.open = true;

addEventListener("keydown", (event) => {
  if (event.key === "/" && filters?.elements.q && !event.target.matches("input, select, textarea")) {
    event.preventDefault();
    filters.elements.q.focus();
  }
});

// After Back, a browser puts back what was last typed, which is not what the list was made from.
addEventListener("pageshow", (event) => {
  if (event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    setTimeout(() => filters?.reset());
  }
});
