"""What counts as hidden, and that no edit by a player can change that."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from journal.merging import with_unseen
from journal.passages import as_seen, passages_in, secrets_in, with_keys
from toolkit.differences import in_context, patch_between, patched
from toolkit.refusals import Refusal


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("A\n\n> [!secret] X\n> X\n>\n> X\n\nB", "A\n\nB"),
        ("A\n> [!SECRET]- X\nX goes on\n\nB", "A\n\nB"),
        (">[!secret]X\n## B", "## B"),
        ("- A\n  > [!secret] X\n\nB", "- A\n\nB"),
        ("> A\n> > [!gm] X\n\nB", "> A\n\nB"),
        ("A. > [!secret] X\nX\n\nB", "A.\n\nB"),
        ("> **[!secret]** X[!gm]X\n\nType `[!secret]`", "Type `[!secret]`"),
        ("[!secret] X\n\nB", "B"),
        ("\u00a0> [! Secrets ] X", ""),
        ("```\n> [!secret] X\n\n```", "```\n\n```"),
        ("A %% X %% B<!-- X -->.", "A B."),
        ("A %%X%% <!--X-->\nB", "A\nB"),
        ("A\n\n%%\nX\n\nX\n%%\n\nB", "A\n\nB"),
        ("- A\n<!-- X -->\n- B", "- A\n- B"),
        ("A %% X\n\nX", "A"),
        ("A <!-- X %% X --> B %% X <!-- X %% C", "A B C"),
        ("> [!secret] X %% X\n\nX %% X\n\nB", "B"),
        ("```mermaid\n%% A\n```\n\n%% X %% B", "```mermaid\n%% A\n```\n\n B"),
        ("Type `%%` so: %% X %%", "Type `%%` so:"),
        ("> [!note] A\n> 100% B\n\n> [!secretary] C", "> [!note] A\n> 100% B\n\n> [!secretary] C"),
    ],
)
def test_what_is_hidden_leaves_no_gap(text, left):
    assert as_seen(text) == left


def test_a_comment_stays_hidden_in_a_secret_that_is_known():
    assert as_seen("> [!secret|abc123] A %% X %% B", {"abc123"}) == "> [!secret|abc123] A B"


def keys_of(text):
    return {secret.words: secret.key for secret in secrets_in(text)}


def test_of_two_copies_of_a_secret_the_likest_keeps_its_key():
    before = with_keys("> [!secret] The heir lives in Ostrel")
    copied = before.replace("The heir lives in Ostrel", "The well is poisoned")
    after = keys_of(with_keys(f"{copied}\n\n{before} still", before))
    (key,) = keys_of(before).values()
    assert after["The heir lives in Ostrel still"] == key != after["The well is poisoned"]


def test_a_secret_with_no_key_takes_only_that_of_the_very_same_words():
    before = with_keys("> [!secret] One\n\n> [!secret] Two")
    after = keys_of(with_keys("> [!secret] One more\n\n> [!secret] Two", before))
    assert after["Two"] == keys_of(before)["Two"]
    assert after["One more"] not in keys_of(before).values()


@pytest.mark.parametrize(
    ("typed", "merged"),
    [
        ("A!\n\nB c", "A!\n\n> [!secret|abc123] X\n\nB %%Y%% c"),
        ("New\n\nA\n\nB c\n\nMore", "New\n\nA\n\n> [!secret|abc123] X\n\nB %%Y%% c\n\nMore"),
        ("", "> [!secret|abc123] X\n\n %%Y%%"),
    ],
)
def test_hidden_passages_keep_their_places_through_a_players_edit(typed, merged):
    assert with_unseen(typed, "A\n\n> [!secret|abc123] X\n\nB %%Y%% c", set()) == merged


MARKS = [
    "%%",
    "%",
    "<!--",
    "-->",
    "```",
    "\n```\n",
    "`",
    "> ",
    "> [!secret] ",
    "\n",
    "\n\n",
    " ",
    "# ",
    "a",
    "b",
]
HIDDEN = [
    " > [!gm] Zyx\n\n",
    "%%Zyx%%",
    "<!-- Zyx\n\nZyx -->",
    "\n\n> [!secret] Zyx\n> Zyx\n\n",
    "\n> [!secret] Zyx %%Zyx%%\n\n",
]
stored_texts = st.lists(st.sampled_from([*HIDDEN, "a", "b c", " ", "\n", "\n\n", "- "]), max_size=12).map(
    "".join
)
splices = st.lists(
    st.tuples(st.integers(0, 40), st.integers(0, 4), st.sampled_from(["", *MARKS])), max_size=6
)


@settings(max_examples=600)
@given(stored_texts, splices)
def test_whatever_a_player_types_the_secrets_stay_and_stay_hidden(stored, changes):
    stored = with_keys(stored.strip())
    typed = as_seen(stored)
    assert "Zyx" not in typed
    for at, length, added in changes:
        typed = typed[:at] + added + typed[at + length :]
    typed = with_keys(typed.strip(), stored, set())
    own = {passage.key for passage in passages_in(typed)}
    try:
        merged = with_unseen(typed, stored, own)
    except Refusal:
        assert re.search("```|%|<!--", typed)
        return
    assert as_seen(merged, own) == typed
    assert merged.count("Zyx") == stored.count("Zyx")


@given(st.text("ab \né"), st.text("ab \né"))
def test_a_patch_makes_one_text_from_another(before, after):
    assert patched(before, patch_between(before, after)) == after


def test_differences_are_shown_in_whole_words():
    assert in_context("The miller sleeps here", "The milkmaid sleeps here") == [
        ("kept", "The "),
        ("removed", "miller"),
        ("added", "milkmaid"),
        ("kept", " sleeps here"),
    ]
