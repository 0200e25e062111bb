"""As much English grammar as plurals and isA statements take."""

import re
from functools import lru_cache


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


PREPOSITIONS = word_set("""
    aboard about above across after against along alongside among amongst around as at before behind
    below beneath beside besides between beyond by despite during except for from in inside into
    like near of off on onto outside over per since than through throughout to toward towards under
    unlike until upon versus via with within without""")

# `inflection.singularize` is not used: it makes "olife" of olives, and "cafe" of caves.
_IRREGULAR = dict(
    pair.split(":")
    for pair in word_set("""
    people:person children:child mice:mouse geese:goose teeth:tooth feet:foot oxen:ox genera:genus
    fungi:fungus algae:alga larvae:larva bacteria:bacterium phenomena:phenomenon criteria:criterion
    alumni:alumnus cacti:cactus nuclei:nucleus taxa:taxon phyla:phylum nebulae:nebula indices:index
    matrices:matrix analyses:analysis crises:crisis hypotheses:hypothesis oases:oasis gases:gas
    lenses:lens buses:bus atlases:atlas quizzes:quiz lives:life menus:menu gurus:guru emus:emu
    hindus:hindu plateaus:plateau peoples:people""")
)
_ENDINGS = [
    (re.compile(plural + "$"), single)
    for plural, single in [
        ("(ss|us|is|ous|itis|['’]s)", r"\1"),
        ("^(.|mov|cook|zomb|calor|prair|brown|smooth|sort|coll|hipp|budg|magp)ies", r"\1ie"),
        ("ies", "y"),
        ("(ache|niche|cache|quiche|avalanche|cliche)(?<![eo]ache)s", r"\1"),
        ("(ss|sh|ch|x|tz|zz|[^aeo]us(?<!.fus)(?<!^fus)(?<!^mus)(?<!abus)|ius)es", r"\1"),
        ("(her|potat|tomat|volcan|tornad|torped|mosquit|ech|carg|mang|buffal|embarg)oes", r"\1o"),
        ("(wol|hal|cal|el|lea|loa|thie|dwar|hoo|scar)ves", r"\1f"),
        ("(kni|wi)ves", r"\1fe"),
        ("(?<!speci)(?<!abdo)(?<!^o)(?<!^a)(?<!^ye)(?<!^ra)(?<!regi)men", "man"),
        ("(?<=..)s", ""),
    ]
]
_NOT_PLURAL = word_set("""
    news gas lens atlas canvas bias chaos cosmos ethos christmas diabetes measles mumps rabies
    herpes asbestos rhinoceros billiards darts blues this has was does its as always perhaps
    sometimes whereas towards afterwards""")
# Fields of study and sports are few, while any adjective in "ic" may become a noun: "analgesics".
_FIELD = re.compile(
    r"""(physi|mati|(?<!^c)omi|politi|ethi|(?<!character)isti|mechani|dynami|stati|neti|(?<!^t)oni
    |opti|acousti|nauti|^a?estheti|athleti|gymnasti|aerobi|acrobati|aquati|roboti|graphi|metri|iatri
    |obstetri|semanti|semioti|hydrauli|(eu|cryo)geni|poeti|civi|forensi|analyti|olympi|pa?edi|combinatori
    |hermeneuti|apologeti|didacti|energeti|calistheni)cs$""",
    re.VERBOSE,
)
SAME_IN_PLURAL = word_set("species subspecies series fish aircraft spacecraft sheep deer")


@lru_cache(maxsize=2**16)
def singular(word: str) -> str:
    """A noun in the singular, in the letter case that it came in.

    >>> [singular(word) for word in ("Countries", "olives", "wolves", "viruses", "physics")]
    ['Country', 'olive', 'wolf', 'virus', 'physics']
    """
    lower = word.lower()
    if not lower.endswith(("s", "men")) and lower not in _IRREGULAR:
        return word
    is_field = lower.endswith("ics") and _FIELD.search(lower)
    if is_field or lower in _NOT_PLURAL or lower in SAME_IN_PLURAL:
        return word
    if word.isupper() or not word.isascii():
        return word
    single = _IRREGULAR.get(lower) or next(
        (ending.sub(to, lower) for ending, to in _ENDINGS if ending.search(lower)), lower
    )
    if word == lower:
        return single
    return "".join(
        old if old.lower() == new else new
        for old, new in zip(word.ljust(len(single)), single, strict=False)
    )


def is_plural(word: str) -> bool:
    return singular(word) != word or word.lower() in SAME_IN_PLURAL


def singular_phrase(phrase: str) -> str:
    """A phrase with its last word in the singular."""
    modifiers, space, head = phrase.rpartition(" ")
    return modifiers + space + singular(head)


def may_be_english(language: str | None) -> bool:
    return language is None or language.lower().partition("-")[0] in ("en", "simple")
