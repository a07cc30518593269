// The answer to Save or Preview is brought into view.
document.querySelector("[data-editor]").addEventListener("htmx:afterSwap", ({ target }) => target.scrollIntoView({ block: "nearest" }));
