"""HTML to PDF. This runs in a worker: in the web process it would hold up every roll."""

import atexit
import gc
import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

from toolkit.jobs import task


@task
def render_pdf(html: str, stylesheets: list[str]) -> bytes | None:
    """`stylesheets` are paths, the first in static/printing. None means that this machine lacks Pango."""
    try:
        import weasyprint
    except OSError:
        return None
    static = Path(stylesheets[0]).parent.parent
    fetcher, fonts = _tools(static)
    styles = [_parsed(Path(path), static) for path in stylesheets]
    with _seldom_collecting():
        document = weasyprint.HTML(string=html, url_fetcher=fetcher)
        pdf: bytes = document.write_pdf(stylesheets=styles, font_config=fonts, pdf_tags=True)
    return pdf


def load() -> None:
    """Importing WeasyPrint takes seconds. If it fails, the first job will find that out."""
    with redirect_stdout(io.StringIO()):
        import weasyprint  # noqa: F401


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Layout keeps most of what it makes, so looking through it for garbage is mostly wasted."""
    usual = gc.get_threshold()
    gc.set_threshold(10_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@cache
def _parsed(stylesheet: Path, static: Path) -> Any:
    """Parsing the CSS and loading its fonts is a good part of a sheet's time, so it is done once."""
    import weasyprint

    fetcher, fonts = _tools(static)
    return weasyprint.CSS(stylesheet, url_fetcher=fetcher, font_config=fonts)


@cache
def _tools(static: Path) -> tuple[Any, Any]:
    import weasyprint
    from weasyprint.text.fonts import FontConfiguration

    ours = {path.as_uri() for path in static.rglob("*") if path.is_file()}

    class OwnAssets(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url not in ours and not url.startswith("data:image/jpeg;"):
                raise ValueError(f"Not one of our own files: {url}")
            return super().fetch(url, headers)

    return OwnAssets(), FontConfiguration()


@atexit.register
def _let_go() -> None:
    """WeasyPrint deletes its copies of the fonts in a finalizer, which fails if it is left until shutdown."""
    _parsed.cache_clear()
    _tools.cache_clear()
    gc.collect()
