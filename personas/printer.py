"""HTML to PDF. This runs in a worker: in the web process it would hold up every roll."""

from functools import cache
from pathlib import Path
from typing import Any

from campaigns.jobs import task


@task
def render_pdf(html: str, stylesheets: list[str]) -> bytes | None:
    """`stylesheets` are paths in static/css. None means that this machine lacks Pango."""
    try:
        import weasyprint
    except OSError:
        return None
    fetcher, fonts, styles = _prepared(tuple(stylesheets))
    document = weasyprint.HTML(string=html, url_fetcher=fetcher)
    pdf: bytes = document.write_pdf(stylesheets=styles, font_config=fonts, pdf_tags=True)
    return pdf


@cache
def _prepared(stylesheets: tuple[str, ...]) -> tuple[Any, Any, list[Any]]:
    """Parsing the CSS and loading the fonts is a good part of a sheet's time, so it is done once."""
    import weasyprint
    from weasyprint.text.fonts import FontConfiguration

    static = Path(stylesheets[0]).parent.parent
    ours = {path.as_uri() for path in static.rglob("*") if path.is_file()}

    class OwnAssets(weasyprint.URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: Any = None) -> Any:
            if url not in ours and not url.startswith("data:image/jpeg;"):
                raise ValueError(f"Not one of our own files: {url}")
            return super().fetch(url, headers)

    fetcher, fonts = OwnAssets(), FontConfiguration()
    return (
        fetcher,
        fonts,
        [weasyprint.CSS(Path(path), url_fetcher=fetcher, font_config=fonts) for path in stylesheets],
    )
