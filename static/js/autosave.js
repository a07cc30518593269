// On a page that saves itself, nothing typed is left behind: by a pause, a link, a reload or Back.
(() => {
  const PAUSE_MS = 1200;
  const TEXT = "[data-saves-itself] :is(textarea, input:not([type]), input[type='text'])";

  let waiting = null;
  let timer = null;

  // A form with its own Add button is posted only when its button or a link is tapped.
  const unposted = () =>
    [...document.querySelectorAll("[data-saves-itself] form[data-clears]")].filter((form) =>
      [...form.querySelectorAll(TEXT)].some((field) => field.value.trim() && field.value !== field.defaultValue));

  function save() {
    clearTimeout(timer);
    const field = waiting;
    waiting = null;
    field?.dispatchEvent(new Event("change", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches(TEXT)) return;
    clearTimeout(timer);
    waiting = target;
    timer = setTimeout(save, PAUSE_MS);
  });
  document.addEventListener("change", ({ target }) => target === waiting && (waiting = null));
  document.addEventListener("visibilitychange", save);

  // On the window, so that this comes before requests.js holds the link for whatever is under way.
  addEventListener("click", ({ target }) => {
    if (!target.closest("[data-saves-itself] a[href]")) return;
    save();
    for (const form of unposted()) form.requestSubmit();
  }, true);

  addEventListener("beforeunload", (event) => {
    if (waiting) event.preventDefault();
    save();
  });
})();
