// A long text is not left unsaved by accident, and the answer to Save is brought into view.
(() => {
  const editor = document.querySelector("[data-editor]");
  let isUnsaved = false;

  editor.addEventListener("input", () => (isUnsaved = true));
  editor.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
    if (xhr.getResponseHeader("HX-Redirect")) isUnsaved = false;
  });
  editor.addEventListener("htmx:afterSwap", ({ target }) => target.scrollIntoView({ block: "nearest" }));
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
})();
