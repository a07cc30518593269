"""The acts on maps."""

from campaigns.models import Note
from journal.models import Pin
from tests.evenings import checks
from tests.evenings.evening import move
from tests.support.maps import quartered, stamp_of


class Mapping:
    """A mixin, beside `Journal`."""

    def spot(self):
        return {axis: self.random.randrange(100_001) for axis in "xy"}

    def look_at_map(self, note):
        """Each person is sent only words that they may read. Returns who sees which pins."""
        pins = {pin: note.url("map-pin", pin.pk) for pin in Pin.objects.filter(note=note)}
        seen = set()
        for person in self.seated():
            html = person.get(note.url("map")).text
            checks.secrets_are_kept(self, person, html)
            for pin, path in pins.items():
                assert (path in html) == (person.get(path).status_code == 200)
                seen |= {(person, pin)} if path in html else set()
        return seen

    @move()
    def draw_a_map(self):
        guide, title, name = self.guide(), self.word(), self.word()
        if not self.write(guide, "shared", title, self.url("new-note")):
            return None
        note, pinner = Note.objects.get(title=title), self.actor()
        self.send(guide, note.url("change-map"), upload=quartered((40, 30)))
        self.write(pinner, self.one(["private", "guides", "shared"]), name, self.url("new-note"))
        for person, target in ((pinner, name), (guide, title)):
            self.send(person, note.url("add-pin"), name=target, **self.spot())
        pin = note.pins.latest("pk")
        self.send(self.actor(), note.url("move-pin", pin.pk), **self.spot())
        self.send(guide, note.url("move-party"), **self.spot())
        self.send(guide, note.url("hide-pin", pin.pk), is_hidden="on")
        assert {person for person, seen in self.look_at_map(note) if seen == pin} == set(self.seated("guide"))
        self.send(guide, note.url("remove-pin", pin.pk))
        return self.send(guide, note.url("remove-map"), shown=stamp_of(note))
