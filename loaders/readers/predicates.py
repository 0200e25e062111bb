"""How a predicate reads from its other end."""

import re

# The first pattern that matches a predicate whole is used.
_REVERSALS = [
    (r"(related|sibling|spouse|(?:adjacent|connected|married|related|similar) to)", r"\1"),
    (r"(?:is (?:an? |the )?)?(.+) (?:of|by)", r"\1"),
    (r"has (?:an? )?(.+)", r"\1 of"),
    (r"(\w{2,}[^\We]ed|(?:\w+ed|born|built|made|sold|written) (?:at|for|in|on|with))", r"\1 by"),
    (r"(cit|contain|follow|includ|lik|own|produc|requir|us)e?s", r"\1ed by"),
    (r"knows", "known by"),
    (r"wrote", "written by"),
    (r"(.+ (?:at|for|from|in|on|to|with))", r"\1 (the other way)"),
]


def reversed_predicate(predicate: str) -> str:
    """A predicate as its object would say it.

    >>> [reversed_predicate(it) for it in ("cast", "member of", "acted in", "hasPart", "breed")]
    ['cast of', 'member', 'acted in by', 'part of', 'breed of']
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", predicate)
    for pattern, reversal in _REVERSALS:
        if match := re.fullmatch(pattern, spaced.lower()):
            return match.expand(reversal)
    return f"{predicate} of"
