// The search box in the header.
(() => {
  const PAUSE_MS = 120;
  const form = document.querySelector(".finder");
  const input = form.elements.q;
  const [found, note] = form.querySelector(".finder-panel").children;
  let asking, timer, cameFrom;

  function stop() {
    asking?.abort();
    clearTimeout(timer);
  }

  // Each question cancels the one before, so no stale answer can come last.
  async function ask() {
    stop();
    const q = input.value.trim();
    const { signal } = (asking = new AbortController());
    if (!q) {
      found.replaceChildren();
      note.textContent = "Pages, people, belongings, recaps, rules and the log.";
      return;
    }
    try {
      for (const part of ["first", "log"]) {
        const answer = await fetch(`${form.action}?${new URLSearchParams({ q, part })}`, { signal });
        if (!answer.ok || answer.redirected) throw answer;
        const html = await answer.text();
        if (signal.aborted) return;
        const hadFocus = found.contains(document.activeElement);
        if (part === "first") {
          found.replaceChildren();
          found.parentElement.scrollTop = 0;
        }
        found.insertAdjacentHTML("beforeend", html);
        if (hadFocus && part === "first") (found.querySelector(".item") ?? input).focus();
        note.textContent = part === "first" ? "Searching the log…" : found.firstElementChild ? "" : "Nothing matches.";
      }
    } catch {
      if (signal.aborted) return;
      found.replaceChildren();
      note.textContent = "The search got no answer. Try again, or reload the page.";
    }
  }

  function close() {
    stop();
    input.value = "";
    input.blur();
    found.replaceChildren();
    form.classList.remove("open");
  }

  function leave() {
    document.activeElement.blur();
    cameFrom?.focus();
    close();
  }

  // With words unsaved on this page, what was found opens in another tab.
  const isTyped = (field) => field.value !== field.defaultValue && !field.matches("[type=search], [type=checkbox], [type=radio]");
  const aim = (exit) => (exit.target = [...document.querySelectorAll("input, textarea")].some(isTyped) ? "_blank" : "");

  input.addEventListener("focus", ({ relatedTarget }) => {
    if (form.matches(".open")) return;
    cameFrom = relatedTarget;
    form.classList.add("open");
    ask();
  });
  input.addEventListener("input", () => {
    stop();
    timer = setTimeout(ask, PAUSE_MS);
  });
  form.addEventListener("reset", leave);
  form.addEventListener("submit", (event) => {
    if (!document.querySelector(".at-table")) return aim(form);
    event.preventDefault();
    found.querySelector(".item")?.focus();
  });
  found.addEventListener("click", ({ target }) => {
    const link = target.closest("a");
    if (link) aim(link);
    if (link?.hash && link.pathname === location.pathname) setTimeout(close);
  });
  form.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Escape") leave();
    else if (step) {
      event.preventDefault();
      const stops = [input, ...found.querySelectorAll(".item")];
      stops[(stops.indexOf(event.target) + step + stops.length) % stops.length].focus();
    } else if (event.target.matches("a") && /^(\S|Backspace)$/.test(event.key) && !(event.ctrlKey || event.metaKey)) input.focus();
  });

  // The results wait under a page that has opened over the table.
  for (const name of ["pointerdown", "focusin"]) {
    document.addEventListener(name, ({ target }) => form.matches(".open") && !target.closest(".finder, dialog") && close());
  }
  document.addEventListener("keydown", (event) => {
    const asks = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/" && !event.target.matches("input, textarea, select");
    if (!asks || event.defaultPrevented || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    input.focus();
  });
})();
