// The table's choice of who sees my rolls and notes. It holds for every page and tab of the campaign
// in this browser: a new tab that fell back to Open would give away the next roll.
(() => {
  const LEVELS = ["open", "private", "blind"];

  const selector = document.getElementById("secrecy");
  const nameFor = (path) => `secrecy ${document.body.dataset.person} ${path.match(/\/c\/\d+\//)}`;
  const here = nameFor(location.pathname);

  function showChoice() {
    selector.value = localStorage.getItem(here) ?? "open";
    // A player who chose Blind may since have become a guide.
    selector.value ||= "private";
  }

  if (selector) {
    showChoice();
    selector.addEventListener("change", () => localStorage.setItem(here, selector.value));
    for (const event of ["storage", "pageshow"]) addEventListener(event, showChoice);
  }

  // Every post carries it, and only rolls and notes heed it. A repeated one is no more open than it was, either.
  document.addEventListener("htmx:configRequest", ({ detail: { verb, path, formData, attempt } }) => {
    if (verb !== "post") return;
    const chosen = selector && nameFor(path) === here ? selector.value : localStorage.getItem(nameFor(path));
    const level = Math.max(0, ...[chosen, attempt?.secrecy].map((each) => LEVELS.indexOf(each)));
    formData.set("secrecy", LEVELS[level]);
    if (attempt) attempt.secrecy = LEVELS[level];
  });
})();
