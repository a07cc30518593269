"""A page's earlier versions, as far as one seat may read them."""

from collections.abc import Iterator
from copy import copy

from campaigns.models import Note, Seat
from campaigns.models.journal import Readers, owner_of, readers_for

from .models import Version
from .reading import as_known, own_keys
from .versions import State, back_from, state_of


def versions_seen(note: Note, seat: Seat) -> Iterator[tuple[Version, State]]:
    """Newest first. Those that it could read when they were saved, without anyone else's secrets."""
    keys, (anyones, own) = own_keys(seat, note), readers_for(seat)
    for age, (version, state) in enumerate(back_from(state_of(note), note.versions.all())):
        is_own = owner_of(version.author_id, version.is_by_guide, version.readers) == seat.pk
        if not age or version.readers in anyones or (Readers(version.readers) in own and is_own):
            then = copy(note)
            vars(then).update((name, state[name]) for name in state_of(note))
            yield version, state_of(as_known(then, seat, keys))
