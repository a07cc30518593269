"""The journal's acts."""

from campaigns.models import Note
from journal.models import Learning
from tests.evenings.evening import move
from tests.evenings.keeping import Keeping
from tests.support.journal import editor, telling
from tests.support.people import fresh
from tests.support.scene import picture


class Journal(Keeping):
    def write(self, person, readers, title, path, **form):
        """A guide's note is the guides' own, and a player's is theirs as well."""
        owners = [] if self.is_guide(person) else [person]
        rules = {
            "private": lambda other: other is person,
            "guides": lambda other: other in owners or self.is_guide(other),
            "shared": lambda other: True,
        }
        self.secrets[title] = rules[readers]
        return self.send(person, path, title=title, readers=readers, **form)

    @move(3)
    def write_in_journal(self):
        readers = self.one(["private", "guides", "guides", "shared"])
        return self.write(self.actor(), readers, self.word(), self.url("new-note"))

    def own_note(self):
        person, title = self.actor(), self.word()
        self.write(person, "guides", title, self.url("new-note"))
        return person, Note.objects.get(title=title), self.secrets[title]

    @move(2)
    def reveal_note_and_think_again(self):
        person, note, as_it_was = self.own_note()
        self.secrets[note.title] = lambda other: True
        self.send(person, note.url("reveal-note"))
        self.secrets[note.title] = lambda other: other is person or as_it_was(other)
        if "edit-note" in self.made and "delete-note" in self.made:
            return self.undo(person)
        if "edit-note" in self.made:
            self.secrets[note.title] = lambda other: other is person
            return self.send(person, note.url("delete-note"))
        form = {"title": note.title, "readers": "guides", "opened_digest": fresh(note).digest}
        self.send(person, note.url("edit-note"), **form)
        return None

    @move()
    def delete_note_and_bring_it_back(self):
        person, note, _ = self.own_note()
        self.send(person, note.url("delete-note"))
        return self.send(person, note.url("bring-note-back"))

    @move()
    def share_notes(self):
        title = self.word()
        self.write(self.guide(), "guides", title, self.url("new-note"))
        self.secrets[title] = lambda other: True
        ticked = {"note": Note.objects.get(title=title).pk, "new_readers": "shared"}
        return self.send(self.guide(), self.url("share-notes"), **ticked)

    @move()
    def add_picture(self):
        return self.send(self.actor(), self.url("add-picture"), upload=picture())

    def page_with_a_secret(self):
        """Also its secret word, and a list of the personas that know that, with None for the table."""
        hearers, title = [], self.word()

        def may_read(other):
            # A card stays with the player who heard it, and what a persona knows goes with the persona.
            holders = [
                each for persona, heard in hearers if persona for each in (heard, self.holder(persona))
            ]
            return self.is_guide(other) or other in holders or (None, None) in hearers

        word, comment = self.word(may_read), self.word(self.is_guide)
        text = f"Open\n\n> [!secret] {word} %% {comment} %%\n\nToo <!-- {comment} -->"
        self.write(self.guide(), "shared", title, self.url("new-note"), text=text)
        return Note.objects.get(title=title), word, hearers

    def tell_secret(self, person, note, word, persona, hearers):
        path, form = telling(note, word, persona)
        hearers.append((persona, persona and self.holder(persona)))
        return self.send(
            person, path, secret_from=self.onlookers(person, hearers[-1][1]) if persona else (), **form
        )

    @move(3)
    def tell_a_secret_and_think_again(self):
        (note, word, hearers), persona, guide = (
            self.page_with_a_secret(),
            self.persona(is_npc=False),
            self.guide(),
        )
        told = self.tell_secret(guide, note, word, persona, hearers)
        learning, teller = Learning.objects.latest("pk"), self.holder(persona)
        if self.chance() and teller in self.seated("player"):
            other = self.one(each for each in self.personas(is_npc=False) if self.holder(each) is not teller)
            self.tell_secret(teller, note, word, self.one([other, None]), hearers)
        if "take-secret-back" in self.made and self.chance():
            return told
        # Whoever takes it back keeps the card.
        self.secrets[word] = lambda other: other is guide or self.is_guide(other)
        if "take-secret-back" in self.made and len(hearers) == 1:
            return self.undo(guide)
        return self.send(guide, note.url("take-secret-back", learning.secret.key), learning=learning.pk)

    @move(2)
    def empty_a_page_and_restore_it(self):
        (note, word, _), person = self.page_with_a_secret(), self.one(self.seated("player")) or self.guide()
        self.send(person, note.url("edit-note"), **editor(person, note) | {"text": ""})
        restored = self.send(person, note.url("restore-version", note.versions.earliest("pk").pk))
        assert (word in fresh(note).text, "Open" in fresh(note).text) == (True, True)
        return restored
