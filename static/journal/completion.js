// After "[[", a field offers the names of pages: as buttons, which a thumb can reach above a phone's keyboard.
(() => {
  const UNFINISHED = /\[\[([^[\]|#\n]{0,60})$/;
  const strip = Object.assign(document.createElement("div"), { className: "completions" });
  strip.setAttribute("role", "group");
  strip.setAttribute("aria-label", "Pages to link to");
  let field = null;
  let asked = 0;

  const isWhole = () => "whole" in field.dataset;
  const typed = () => (isWhole() ? field.value : field.value.slice(0, field.selectionEnd).match(UNFINISHED)?.[1]);

  function close() {
    asked++;
    strip.remove();
  }

  function choose(button) {
    const end = isWhole() ? field.value.length : field.selectionEnd;
    const closing = field.value.startsWith("]]", end) ? 2 : 0;
    field.focus();
    field.setSelectionRange(end - typed().length, end + closing);
    document.execCommand("insertText", false, isWhole() ? button.value.split("|")[0] : `${button.value}]]`);
    close();
  }

  document.addEventListener("input", async ({ target }) => {
    if (!target.dataset.completes) return;
    field = target;
    if (typed() === undefined) return close();
    const turn = ++asked;
    const response = await fetch(`${field.dataset.completes}?${new URLSearchParams({ title: typed().slice(0, 120) })}`).catch(() => null);
    const html = response?.ok && !response.redirected ? await response.text() : "";
    if (turn !== asked) return;
    strip.innerHTML = html;
    if (!strip.firstElementChild) return close();
    strip.firstElementChild.classList.add("primary");
    (field.closest("form.row") ?? field).after(strip);
  });

  // The field keeps the focus, and so a phone keeps its keyboard.
  strip.addEventListener("mousedown", (event) => event.preventDefault());
  strip.addEventListener("click", ({ target }) => target.closest("button") && (typed() === undefined ? close() : choose(target.closest("button"))));
  document.addEventListener("focusin", ({ target }) => target === field || strip.contains(target) || close());

  document.addEventListener("keydown", (event) => {
    if (!strip.isConnected || event.target !== field || event.isComposing) return;
    if (typed() === undefined) return close();
    const current = strip.querySelector(".primary");
    const next = { ArrowDown: current.nextElementSibling, ArrowUp: current.previousElementSibling };
    if (event.key === "Enter") choose(current);
    else if (event.key === "Escape") close();
    else if (!(event.key in next)) return;
    else if (next[event.key]) {
      for (const button of [current, next[event.key]]) button.classList.toggle("primary");
      next[event.key].scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    event.preventDefault();
  });
})();
