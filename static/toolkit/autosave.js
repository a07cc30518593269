// On a page that saves itself, nothing typed is left behind: by a pause, a link, a reload or Back.
(() => {
  const PAUSE_MS = 1200;
  const TEXT = "[data-saves-itself] :is(textarea, input:not([type]), input[type='text'])";
  const POSTS_ITSELF = "[hx-post], [hx-trigger*='change'] *";

  let waiting = null;
  let timer = null;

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

  // Some fields wait for a button of their own, such as Add. A link out of the page presses it.
  document.addEventListener("page:leaving", (leaving) => {
    save();
    const filled = [...document.querySelectorAll(`${TEXT}:not(${POSTS_ITSELF})`)]
      .filter((field) => field.value.trim() && field.value !== field.defaultValue);
    for (const poster of new Set(filled.map(drafts.posterOf))) {
      if (!poster || poster.matches(".htmx-request")) continue;
      if (!poster.reportValidity()) leaving.preventDefault();
      else htmx.trigger(poster, poster.matches("form") ? "submit" : "click");
    }
  });

  addEventListener("beforeunload", (event) => {
    if (waiting || document.querySelector("[data-repeatable] .htmx-request")) event.preventDefault();
    save();
  });
})();
