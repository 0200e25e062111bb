"""isA statements in passing, by Hearst's patterns: "planets such as Mars and Venus"."""

import re
from collections.abc import Iterator

from suchlike.core.english import FUNCTION_WORDS, PREPOSITIONS, is_plural, word_set
from suchlike.loaders.features.corpus.definitions import predicated
from suchlike.loaders.features.corpus.noun_phrases import (
    VAGUE,
    concepts_of,
    follows_noun,
    is_boundary,
    is_noun,
    may_be_head,
)

CONCEPT_CHARACTERS = 60
LIST_CHARACTERS = 240
NEARBY_CHARACTERS = 3_000  # in which a word is looked for without its capital
SURE, DOUBTFUL = 1.0, 0.5

Statement = tuple[str, str, float]

_CAPITAL = r"[A-ZÀ-ÖØ-Þ][\w+#]*+(?:[-'’/&]\w++)*+"
_PROPER = rf"(?:[A-Z]\. )*+{_CAPITAL}(?: (?:[A-Z]\. |of the |of |de |da |van |von )*+{_CAPITAL})*+"
_COMMON = r"[a-z][a-z-]*+(?!\w)"
_ITEM = re.compile(rf"(?:the |an? )?(?:({_PROPER})|({_COMMON}(?: (?!and |or ){_COMMON})?))")
_SUBJECT = re.compile(
    r"(?:\n|[a-z)\d]{2}[.!?] )(?=[A-Z])(?P<article>The )?"
    r"(?P<name>[\w'’-]++(?: [\w'’-]++){0,3}+)(?: \([^()]*+\))?$"
)
_JOINT = re.compile(r" ?(?:\([^()]*+\))? ?(?:,? (and|or) +|(?<= )(and|or) +|, +)")
_NEXT = re.compile(r" ?(\w+|\S|$)")
_TOKEN = re.compile(r"[\w'’-]+|\S")
_NATIONALITY = re.compile(r"(?:an|ish|ese|ic|nch|tch|eek|i)$")
_QUANTITIES = word_set("number variety range many some several most host dozens hundreds")


def statements(text: str) -> Iterator[Statement]:
    """(member, concept, count), where the count is lower for a reading that is often wrong.

    >>> list(statements("There are planets such as Mars and Venus."))
    [('Mars', 'planet', 1.0), ('Venus', 'planet', 1.0)]
    """
    for trigger in (" such as ", " including ", ", especially "):
        for start in _places(text, trigger):
            yield from _examples_after(text, start, trigger)
    for trigger in (" and other ", " or other "):
        for start in _places(text, trigger):
            yield from _examples_before(text, start, trigger)
    for start in _places(text, " is a"):
        if text.startswith((" ", "n "), start + len(" is a")) and (name := _subject(text, start)):
            for concept in predicated(text, start + len(" is ")) or ():
                yield name, concept, SURE


def _places(text: str, trigger: str) -> Iterator[int]:
    start = -1
    while (start := text.find(trigger, start + 1)) >= 0:
        yield start


def _subject(text: str, end: int) -> str | None:
    """The name that is all of a sentence before a place, as it is spelled within sentences."""
    start = max(0, end - CONCEPT_CHARACTERS)
    found = _SUBJECT.search("\n" * (not start) + text[start:end])
    if not found:
        return None
    name: str = found["name"]
    words = name.lower().split()
    if any(map(is_boundary, words)) or words[-1] in VAGUE or follows_noun(words[-1]):
        return None
    if found["article"] and not name[0].isupper():  # "The bridge is a ruin" is about one bridge
        return None
    small = name[0].lower() + name[1:]
    nearby = text[max(0, end - NEARBY_CHARACTERS) : end + NEARBY_CHARACTERS]
    return small if not found["article"] and f" {small}" in nearby else name


def _before(text: str, end: int) -> list[str]:
    """The last few whole tokens of a line."""
    start = max(0, end - CONCEPT_CHARACTERS)
    _, line_break, line = text[start:end].rpartition("\n")
    return _TOKEN.findall(line)[bool(start and not line_break) :]


def _examples_after(text: str, start: int, trigger: str) -> Iterator[Statement]:
    tokens = _before(text, start)
    if tokens and tokens[-1] in (",", "("):
        tokens.pop()
    if not tokens or not is_plural(tokens[-1]):
        return
    if tokens[-2:-1] in ([], ["."]):  # the capital that starts a sentence
        tokens[-1] = tokens[-1].lower()
    first = len(tokens) - 1
    while first and not is_boundary(tokens[first - 1].lower()):
        first -= 1
    if not (concepts := concepts_of(tokens[first:])):
        return
    # In "trade with neighbours, including wool", the list belongs to an earlier noun.
    before = [word for word in ["", "", *tokens[:first]] if word not in ("the", "other", "its")]
    is_attached = before[-1] in PREPOSITIONS and before[-2] not in _QUANTITIES
    if is_attached and trigger != " such as ":
        return
    end = start + len(trigger)
    members = _members(text[end : end + LIST_CHARACTERS])
    is_sure = trigger == " such as " and len(members) > 1 and before[-1] not in ("and", "or", ",")
    for member in members:
        for concept in concepts:
            # In running text, the word before a noun may well be a verb.
            yield member, concept, SURE if is_sure and " " not in concept else DOUBTFUL


def _members(text: str) -> list[str]:
    """The names of a list at the start of a text, as far as their ends are clear."""
    members: list[str] = []
    at, is_last = 0, False
    while item := _ITEM.match(text, at):
        name, at = item[1] or item[2], item.end()
        words = name.split()
        if item[2] and len(words) == 2 and (is_boundary(words[1]) or follows_noun(words[1])):
            name, at = words.pop(0), at - len(words[0]) - 1
            words = [name]
        if at >= LIST_CHARACTERS or words[0].lower() in FUNCTION_WORDS - {"the"}:
            break
        if name.endswith(("'s", "’s")) or (item[2] and not all(map(_is_content, words))):
            break
        ends_sentence = text[at : at + 1] in ("", ".")
        if item[2] and not (may_be_head if ends_sentence else is_noun)(words[-1]):
            return members if len(members) > 2 else []  # "red and green apples"
        joint = None if is_last else _JOINT.match(text, at)
        if not joint:
            after = found[1] if (found := _NEXT.match(text, at)) else ""
            is_whole = after in ("", *".,;:)(") or (
                after not in ("of", "'", "’", "-") and (is_boundary(after) or follows_noun(after))
            )
            if is_whole and (is_last or not members):
                return [*members, name]
            # "Roman and Greek temples" names neither Roman nor Greek.
            return [] if is_last and item[1] and _NATIONALITY.search(name) else members
        members.append(name)
        at, is_last = joint.end(), bool(joint[1] or joint[2])
    return members if is_last else members[:1]


def _is_content(word: str) -> bool:
    return not is_boundary(word)


def _examples_before(text: str, start: int, trigger: str) -> Iterator[Statement]:
    end = start + len(trigger)
    phrase: list[str] = []
    for token in _TOKEN.findall(text[end : end + CONCEPT_CHARACTERS])[:4]:
        if is_boundary(token) or (phrase and is_plural(phrase[-1])):
            break
        phrase.append(token)
    if not phrase or not is_plural(phrase[-1]) or not (concepts := concepts_of(phrase)):
        return
    line = text[max(0, start - LIST_CHARACTERS) : start].rpartition("\n")[2]
    for part in reversed(line.rstrip(" ,").split(", ")):
        part = part.strip()
        item = _ITEM.fullmatch(part) or _last_item(part)
        name = item and (item[1] or item[2])
        if not item or not name or not all(map(_is_content, name.lower().split()[:1])):
            return
        if item[2] and not is_noun(name.split()[-1]):
            return
        for concept in concepts:
            yield name, concept, DOUBTFUL
        if item.start():
            return


def _last_item(text: str) -> re.Match[str] | None:
    """The name that ends a clause, if a function word other than "of" shows where it starts."""
    words = text.split(" ")
    for count in range(1, min(4, len(words))):
        if (word := words[-count - 1]) in FUNCTION_WORDS:
            start = len(text) - len(" ".join(words[-count:]))
            return None if word == "of" else _ITEM.fullmatch(text, start)
    return None
