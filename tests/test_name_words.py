"""The words of names count where they go with what entities share, and only there."""

import random

import pytest

ASPECT = "word in name"
THEMES = ["Nautical", "Woodland", "Paisley", "Retro", "Polar", "Desert", "Alpine", "Tropic"]
THEMES += [f"Grand{it.lower()}" for it in THEMES]
GOODS = [
    f"{size}{thing}"
    for size in ("tea", "egg", "ink", "oil")
    for thing in ("pot", "cup", "jar", "tin", "box")
]


def purchases(seed, follow_themes):
    """Each buyer keeps to one shelf of goods, which is either a theme or drawn by lot."""
    chance = random.Random(seed)
    products = [f"{theme} {good}" for theme in THEMES for good in GOODS]
    if not follow_themes:
        chance.shuffle(products)
    shelves = [products[at : at + len(GOODS)] for at in range(0, len(products), len(GOODS))]
    return [
        {"buyer": f"buyer {number}", "product": product}
        for number in range(400)
        for product in chance.sample(chance.choice(shelves), 8)
    ]


def load(kb, rows):
    kb.load_facts(rows, subject="buyer", object="product", source="shop")
    return kb.sources()[0].aspects


def test_products_of_one_line_are_alike_by_their_names_too(kb):
    assert ASPECT in load(kb, purchases(0, follow_themes=True))
    why = kb.why("Polar teapot", "Polar inkjar", limit=100)
    (piece,) = (it for it in why.evidence if it.aspect == ASPECT)
    assert piece.summary == f"{ASPECT}: polar" and 0 < piece.score < why.score / 3
    assert "Retro teapot" not in [it.name for it in kb.related("Polar teapot", type="product")]
    assert ASPECT not in kb.related("buyer 1").aspects


@pytest.mark.parametrize("seed", range(3))
def test_names_that_say_nothing_of_purchases_are_not_compared(kb, seed):
    assert ASPECT not in load(kb, purchases(seed, follow_themes=False))
