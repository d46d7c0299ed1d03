"""Which of our names a word is plainly meant to be. static/js/state/spelling.js does the same."""

import re
from collections.abc import Collection
from itertools import chain, zip_longest

# In shorter words one letter more or less, and one other letter, too often gives a word of someone else's.
_SHORTEST_SLIP = 5
_SHORTEST_WRONG_LETTER = 7


def meant_by(word: str, names: Collection[str]) -> str | None:
    letters = _bare(word)
    same = (name for name in names if _bare(name) == letters)
    return next(chain(same, (name for name in names if _is_slip(letters, _bare(name)))), None)


def _bare(word: str) -> str:
    """A word's letters and digits, without what is left of an ampersand that HTML escaped."""
    return re.sub(r"^amp;|[^a-z0-9]", "", word.lower())


def _is_slip(word: str, name: str) -> bool:
    """Whether one letter is missing, extra or wrong, or two are swapped."""
    at = next((i for i, (a, b) in enumerate(zip_longest(word, name)) if a != b), len(word))
    typed, right = word[at:], name[at:]
    return len(word) >= _SHORTEST_SLIP and (
        typed[1:] == right
        or typed == right[1:]
        or typed[1::-1] + typed[2:] == right
        or (len(word) >= _SHORTEST_WRONG_LETTER and typed[1:] == right[1:])
    )
