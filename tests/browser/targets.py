_SMALL = """() => [...document.querySelectorAll("main :is(a, button, summary, input, select, textarea)")]
    .filter((control) => control.checkVisibility())
    .filter((control) => {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    })
    .map((control) => control.outerHTML.slice(0, 120))"""


def small_targets(page):
    """The controls that are under 44 px either way."""
    return page.evaluate(_SMALL)
