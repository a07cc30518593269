"""Importing a folder of notes, and importing it again."""

from tests.evenings.evening import move
from tests.evenings.play import Play
from tests.support import vaults


class ImportingNotes(Play):
    @move()
    def import_notes(self):
        """The second import of an evening updates it."""
        guide, words = self.guide(), (self.word(self.is_guide) for _ in range(3))
        text = "---\nsecret: {}\n---\n{}\n\n> [!secret]\n> {}".format(*words)
        job = vaults.previewed(guide, {"World/Imported harbour.md": text})
        logged = self.send(guide, vaults.address_of(job), all="on")
        assert vaults.worked(job).state == "done"
        assert self.campaign.notes.filter(path="World/Imported harbour", deleted_at=None).count() == 1
        self.check(everywhere=True)
        return logged
