"""Comparing a vault with the journal, field by field, to say what importing it would do."""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import copy
from io import BytesIO, TextIOWrapper

from campaigns.models import Note, Seat
from campaigns.models.journal import Readers
from toolkit.differences import patched
from toolkit.refusals import Refusal, obstacle
from toolkit.text import counted, listed, short_digest

from ..directory import Directory, Listing
from ..linking import PICTURE_NAME
from ..models import ImportedFile, Learning
from ..passages import as_seen, secrets_in, with_keys
from ..saving import NOTE_LIMIT, TEXT_LIMIT, passages_of, require_few_passages, require_within_limits
from ..versions import KEPT_FIELDS, State
from .attachments import Attachments
from .drafts import Draft, draft_of
from .exporting import file_of
from .layout import Layout
from .matching import is_another_text, is_empty_npc, is_rewrapped, matches, names_of
from .plans import Change, Group, Preview
from .vaults import File, Vault

NOTES_MEGABYTES = 50
FILE_MEGABYTES = 1
LONGEST_PATH = 500
NOTES_AT_A_TIME = 100
_FIELD_NAMES = {"picture_digest": "picture", "aliases": "other names"}


def _digests(page: Note | Draft) -> State:
    """Secrets' keys are left out, as a file has none until it is exported."""
    state: State = {name: getattr(page, name) for name in KEPT_FIELDS}
    state["text"] = patched(page.text, ((*each.key_at, "") for each in secrets_in(page.text) if each.key_at))
    return {name: short_digest(value) for name, value in state.items()}


_BLANK = _digests(Draft("", kind="note"))


def _require_fit(note: Note) -> None:
    require_within_limits(note)
    require_few_passages(note.text)
    require_few_passages(note.facts)


def _names(fields: list[str]) -> str:
    return listed(_FIELD_NAMES.get(name, name) for name in fields)


class Planner:
    """Its `preview` is whole once `changes` has been read to the end."""

    def __init__(
        self, seat: Seat, vault: Vault, attachments: Attachments, report: Callable[[int], None]
    ) -> None:
        self.preview = Preview(name=vault.name[:120])
        self._vault, self._attachments, self._report = vault, attachments, report
        self._directory = Directory(seat)
        self._layout = Layout(self._directory, self._directory.pages)
        self._told: dict[int, set[str]] = defaultdict(set)
        told = Learning.objects.filter(secret__note__campaign=seat.campaign_id)
        for note_id, key in told.values_list("secret__note", "secret__key"):
            self._told[note_id].add(key)

    def changes(self) -> Iterator[Change]:
        drafts = self._drafts()
        pages = matches(drafts, self._directory, self._layout)
        for start in range(0, len(drafts), NOTES_AT_A_TIME):
            some = drafts[start : start + NOTES_AT_A_TIME]
            ids = [pages[draft.path].pk for draft in some if draft.path in pages]
            notes, files = Note.objects.in_bulk(ids), ImportedFile.objects.in_bulk(ids)
            for place, draft in enumerate(some, start):
                self._report(100 * place // len(drafts))
                self.preview.names |= names_of(draft)
                if page := pages.get(draft.path):
                    self.preview.names |= names_of(page)
                    change = self._again(draft, page, notes[page.pk], files.get(page.pk))
                else:
                    change = self._new(draft)
                if change:
                    yield change
        unused = {"Pictures that no note shows": self._attachments.unused}
        for reason, paths in (self._vault.passed_over | unused).items():
            for path in paths:
                self.preview.passed_over.setdefault(reason, Group()).add(path)

    def _drafts(self) -> list[Draft]:
        files = self._vault.notes
        if not files:
            raise Refusal("There is no Markdown note in that. Choose a folder or a ZIP with .md files in it.")
        size = sum(file.size for file in files if file.size <= FILE_MEGABYTES * 2**20)
        if len(files) > NOTE_LIMIT or size > NOTES_MEGABYTES * 2**20:
            raise Refusal(
                f"An import can have up to {NOTE_LIMIT:,} notes, with {NOTES_MEGABYTES} MB of text."
            )
        drafts: dict[str, Draft] = {}
        for file in files:
            self._report(0)
            path = posixpath.splitext(file.path)[0]
            if path in drafts:
                self.preview.refused.add(file.path, "Another file has the same name. Rename one of them.")
            elif draft := self._read(file, path):
                drafts[path] = draft
        return list(drafts.values())

    def _read(self, file: File, path: str) -> Draft | None:
        if file.size > FILE_MEGABYTES * 2**20:
            why = f"A page's text can be up to {TEXT_LIMIT:,} characters. Split it in two."
        elif len(path) > LONGEST_PATH:
            why = f"Its path is over {LONGEST_PATH} characters long."
        else:
            why = "It is not UTF-8 text. Open it in a text editor, and save it as UTF-8."
            try:
                content = TextIOWrapper(BytesIO(file.read()), "utf-8-sig").read()
            except UnicodeDecodeError:
                content = "\0"
            if "\0" not in content:
                return draft_of(path, content, self._vault.name)
        self.preview.refused.add(file.path, why)
        return None

    def _accepts(self, draft: Draft, note: Note) -> bool:
        if why := obstacle(_require_fit, note):
            self.preview.refused.add(f"{draft.path}.md", why)
        elif draft.warnings:
            self.preview.warnings.add(draft.path, *dict.fromkeys(draft.warnings))
        return not why

    def _new(self, draft: Draft) -> Change | None:
        pictures = self._attachments.place_in(draft, {})
        values = {name: getattr(draft, name) for name in (*KEPT_FIELDS, "path")}
        values["text"] = with_keys(draft.text)
        if not self._accepts(draft, Note(**values)):
            return None
        self.preview.new.add(draft.path)
        self.preview.kinds[draft.kind] += 1
        return Change(values=values, digests=_digests(draft), pictures=pictures)

    def _as_exported(self, note: Note, page: Listing) -> Draft:
        exported = draft_of(self._layout.paths[page.pk], file_of(note, page, self._layout))
        exported.picture_digest = note.picture_digest
        return exported

    def _again(self, draft: Draft, page: Listing, note: Note, earlier: ImportedFile | None) -> Change | None:
        own_picture = (
            {draft.picture: note.picture_digest}
            if note.picture_digest in PICTURE_NAME.findall(draft.picture)
            else {}
        )
        pictures = self._attachments.place_in(draft, (earlier.pictures if earlier else {}) | own_picture)
        draft.text = self._layout.as_stored(draft.text, note.text, page)
        draft.facts = self._layout.as_stored(draft.facts, note.facts, page)
        there, stored, base = _digests(draft), _digests(note), earlier.digests if earlier else _BLANK
        exported = stored if there == stored else _digests(self._as_exported(note, page))
        # A persona's page has the name of its sheet.
        fields = [name for name in KEPT_FIELDS if not (name == "title" and note.persona_id)]
        differing = [name for name in fields if there[name] not in (stored[name], exported[name])]
        taken = [name for name in differing if there[name] != base[name]]
        clashing = [name for name in taken if base[name] not in (stored[name], exported[name])]
        if is_empty_npc(note) and "kind" in clashing:
            taken.remove("kind")
            clashing.remove("kind")
        if note.readers == Readers.PRIVATE and differing:
            self.preview.refused.add(f"{draft.path}.md", "It is your private page, which no import changes.")
            return None
        change = Change(note_id=note.pk, was=note.digest, values={}, digests=there, pictures=pictures)
        if taken:
            change.values = {name: getattr(draft, name) for name in taken}
            return change if self._plan_update(change, draft, note, clashing, bool(earlier)) else None
        if differing:
            self.preview.edited_here.add(note.title, note_id=note.pk)
        else:
            self.preview.same += 1
        return change if note.path and not differing and base != there else None

    def _plan_update(
        self, change: Change, draft: Draft, note: Note, clashing: list[str], was_imported: bool
    ) -> bool:
        values, after = change.values, copy(note)
        remarks = [f"Its {_names(list(values))} will change."]
        if "text" in values:
            values["text"] = with_keys(draft.text, note.text)
        if (
            not (note.path and is_rewrapped(note.path, draft.path))
            and draft.path != self._layout.paths[note.pk]
        ):
            values["path"] = draft.path
        is_filled = is_empty_npc(note) and not was_imported and not clashing
        if is_filled:
            values |= {"readers": Readers.GUIDES, "path": draft.path}
            remarks = [
                "It fills this NPC's empty page"
                + (", which the table can then no longer read." if note.is_shared else ".")
            ]
        vars(after).update(values)
        if not self._accepts(draft, after):
            return False
        lost = {each.key for each in secrets_in(note.text)} - {each.key for each in secrets_in(after.text)}
        if told := lost & self._told[note.pk]:
            remarks.append(
                f"Players would lose {counted(len(told), 'secret')} that they were told: the file differs."
            )
        if is_bared := bool(passages_of(note)) and not passages_of(after):
            remarks.append("The file has none of the page's secrets or comments, so they would go.")
        is_read = after.is_shared or not after.is_by_guide
        reaches_players = is_read and _open_parts(after) != _open_parts(note)
        if reaches_players:
            remarks.append("Players will read this at once.")
        if clashing:
            since = "was edited here too" if was_imported else "was written here"
            remarks[0] = f"Its {_names(clashing)} {since}, and the file says otherwise."
        is_other = "text" in values and not clashing and is_another_text(note.text, after.text)
        if is_other:
            remarks[0] = "The file has quite another text. It may be a different note with the same name."
        change.needs_tick = bool(
            clashing or told or is_bared or is_other or (reaches_players and not was_imported)
        )
        preview = self.preview
        group = preview.held if change.needs_tick else preview.shared if reaches_players else preview.changed
        group.add(note.title, *remarks, note_id=note.pk)
        preview.note_ids.append(note.pk)
        if change.needs_tick:
            preview.held_ids.append(note.pk)
        elif is_filled and note.is_shared:
            preview.hidden_ids.append(note.pk)
        return True


def _open_parts(note: Note) -> list[str]:
    return [as_seen(getattr(note, name)) for name in KEPT_FIELDS]
