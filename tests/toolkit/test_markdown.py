"""Markdown costs no more than its length allows, and keeps every word."""

import pytest
from markdown_it.token import Token

from tests.support.people import text_of
from toolkit.markdown import as_html

WIDE_TABLE = "|a" * 255 + "\n" + "|-" * 255 + "\n" + "x\n" * 256 + "\n"


@pytest.mark.parametrize(
    "text",
    [
        WIDE_TABLE * 2,
        f"[a]: https://table.test/{'y' * 2000}\n\n" + "[a] " * 1000,
        f"[a]: / '{'&' * 100}'\n\n" + "[a] " * 400,
        (">" * 29 + "a\n\n") * 200,
    ],
    ids=["missing cells", "a long address", "a long title", "quotations"],
)
def test_output_and_tokens_grow_no_faster_than_the_text(text, monkeypatch):
    made = []
    monkeypatch.setattr(
        Token, "__post_init__", lambda token: made.append(setattr(token, "attrs", token.attrs or {}))
    )
    html = as_html(f"{text}\n\n<b>Last</b>")
    assert len(html) < 20 * max(len(text), 3000)
    assert len(made) < 5 * max(len(text), 3000)
    assert "&lt;b&gt;Last" in html


def test_a_text_that_would_be_read_over_and_over_is_shown_as_typed():
    """Each quotation looks through all the lines that follow it."""
    assert as_html("> # Heading\nword\n" * 400).count("&gt; # Heading<br>word") == 400


@pytest.mark.parametrize(
    "text",
    [
        "one | two\n-|-\nthree | four | five | six",
        "> |one|\n> |-|\n> |two|three|four \\| five||six|",
        "[one]: two\n[three]: four 'five'\n\nsix",
        "[one]: /used\n[one]: two\n\n[one] three four five six",
        "~~~ one two ~~~\nthree four five six",
        ">" * 120 + " one two\n\nthree four five six",
        "- " * 60 + "one two\n\nthree four five six",
    ],
)
def test_no_word_is_lost(text):
    shown = text_of(as_html(text))
    assert [word for word in ("one", "two", "three", "four", "five", "six") if word not in shown] == []


def test_a_definition_shows_only_if_nothing_uses_it_and_is_then_text():
    html = as_html("[Map]: https://table.test/map\n[<i>]: <script>\n\nThe [map].")
    assert text_of(html) == "[<i>]: <script> The map ."
    assert 'href="https://table.test/map"' in html


@pytest.mark.parametrize(
    ("text", "tag", "count"),
    [
        ("|a" * 20 + "|\n" + "|:-:" * 20 + "|\n" + ("| x " * 20 + "|\n") * 350, "<td", 7000),
        ("|a" * 8 + "|\n" + "|-" * 8 + "|\n" + "|Ilse|\n" * 100, "<td", 800),
        ("".join(f"{'  ' * depth}- **a** [b](/c)\n" for depth in range(8)) * 150, "<li>", 1200),
        (f"[a]: https://table.test/{'y' * 200}\n\n" + "See [a]. " * 100, "<a ", 100),
    ],
    ids=["a full table", "a sparse table", "an outline", "references"],
)
def test_heavy_but_real_notes_are_drawn(text, tag, count):
    assert as_html(text).count(tag) == count
