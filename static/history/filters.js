// Choosing a filter applies it at once, unless by keyboard, where each arrow key would count as a choice.
(() => {
  const form = document.querySelector("[data-filters]");
  let byKeyboard = false;
  form?.addEventListener("keydown", () => (byKeyboard = true));
  form?.addEventListener("pointerdown", () => (byKeyboard = false));
  form?.addEventListener("change", ({ target }) => target.matches("select") && !byKeyboard && form.submit());
})();
