"""What a page shows and offers, read from its HTML as a browser would."""

import json
from dataclasses import dataclass, field
from html.parser import HTMLParser
from typing import NamedTuple

_NEVER_CLOSED = {"input", "img", "br", "hr", "meta", "link"}


class Control(NamedTuple):
    path: str
    fields: tuple
    cost: int = 0
    purse: str = ""


@dataclass
class Shown:
    """One card, with those inside it."""

    words: list = field(default_factory=list)
    controls: list = field(default_factory=list)


class Screen(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.words, self.cards, self.results, self.purses = html, [], {}, {}, {}
        self._controls, self._open = [], []
        self.feed(html)

    @property
    def controls(self):
        """Less the spends that the table's script hides, for want of points."""
        return [each for each in self._controls if each.cost <= self.purses.get(each.purse, 0)]

    def handle_starttag(self, tag, attributes):
        own = {name: value or "" for name, value in attributes} | {"tag": tag}
        if tag == "article" and not self._around("article"):
            self.cards[int(own["data-number"])] = None if "hidden" in own else Shown()
        if "data-holds" in own:
            self.purses[own["data-holds"]] = int(own["data-amount"])
        if tag == "button" and not any("disabled" in each for each in (own, *self._open)):
            self._add_control(own)
        elif tag == "input":
            self._fill_in(own)
        elif tag == "option" and (forms := self._around("form")):
            self._choose(forms[0].setdefault("fields", {}), own)
        if tag not in _NEVER_CLOSED:
            self._open.append(own)

    def _fill_in(self, field):
        is_sent = field.get("type") not in ("checkbox", "radio", "file") or "checked" in field
        if is_sent and "name" in field and (forms := self._around("form")):
            forms[0].setdefault("fields", {})[field["name"]] = field.get("value") or "Something"

    def _choose(self, fields, option):
        name = self._around("select")[0].get("name") if self._around("select") else None
        if name and "value" in option and ("selected" in option or name not in fields):
            fields[name] = option["value"]

    def _add_control(self, button):
        form = next(iter(self._around("form")), {})
        path = button.get("hx-post") or (button.get("type") != "button" and form.get("hx-post"))
        if not path:
            return
        fields = dict(form.get("fields", {}))
        for each in (*self._open, button):
            fields |= json.loads(each.get("hx-vals", "{}"))
        fields |= {button["name"]: button.get("value", "")} if "name" in button else {}
        purse = next((each["data-purse"] for each in self._open if "data-purse" in each), "")
        control = Control(path, tuple(fields.items()), int(button.get("data-cost", 0)), purse)
        self._controls.append(control)
        for card in self._around("article")[:1]:
            self.cards[int(card["data-number"])].controls.append(control)

    def handle_endtag(self, tag):
        if self._around(tag):
            while self._open.pop()["tag"] != tag:
                pass

    def handle_data(self, data):
        if not (words := data.split()):
            return
        self.words += words
        if cards := self._around("article"):
            self.cards[int(cards[0]["data-number"])].words += words
            is_winner = self._open[-1].get("class") == "verdict" and "succeeded" not in words
            if is_winner or self._open[-1].get("class") == "degree":
                self.results.setdefault(int(cards[-1]["data-number"]), " ".join(words))

    def _around(self, tag):
        return [each for each in self._open if each["tag"] == tag]
