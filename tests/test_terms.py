"""Terms, their features and their peers. Only the last two tests need Neo4j."""

import math
import random
import re
import subprocess
import sys
from collections import Counter, defaultdict
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from term_texts import METALS, TOWNS, TREES, Built, prose

import suchlike
from suchlike.core import limits
from suchlike.index.kinds import CO_LISTED, HEAD, LIST, NEAR, SLOT
from suchlike.loaders.features.corpus import build as corpus_build
from suchlike.loaders.features.terms import passes, peers
from suchlike.loaders.features.terms.arrays import Counts, Tally
from suchlike.loaders.features.terms.contexts import RECIPES, Counted, weigh
from suchlike.loaders.features.terms.tokens import tokenise
from suchlike.loaders.readers.pages import Page


@pytest.fixture
def build(tmp_path_factory):
    return lambda *texts, **options: Built(tmp_path_factory.mktemp("terms"), texts, **options)


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    return Built(tmp_path_factory.mktemp("terms"), prose(40))


@pytest.mark.parametrize("kind", [TREES, METALS, TOWNS])
def test_two_examples_give_the_rest_of_their_kind(made, kind):
    assert set(made.suggest(*kind[:2])[:4]) == set(kind[2:])


def test_features_read_as_the_text_does(made):
    assert {"shadow of _", "of _ was", "_ was on", "and _."} <= made.labelled(SLOT, "oak")
    assert {"copper", "tin"} < made.labelled(CO_LISTED, "zinc") <= set(METALS)
    assert "mine" in made.labelled(NEAR, "zinc")
    for label in made.labelled(LIST, "Oslo"):
        assert "Oslo" in label and set(label.split(", ")) <= set(TOWNS)


def test_each_term_has_a_sentence_of_the_text_that_uses_it(made):
    text = " ".join(prose(40))
    assert made.terms >= {*TREES, *METALS, *TOWNS}
    for name, sentence in made.sentences.items():
        assert name in sentence and sentence in text and sentence.endswith(".")


def test_a_term_is_spelled_as_it_is_within_sentences_and_a_plural_is_its_alias(build):
    built = build(
        "Otters swim. Otters dive. Otters eat. He saw an otter. It has an iPhone, or an Iphone, "
        "or an iPhone. Ask William or William, not Williams or Williams."
    )
    assert built.terms == {"otter", "iPhone", "William", "Williams"}
    assert built.aliases == {"Otters": "otter"}


def test_a_defined_abbreviation_is_its_long_form_also_in_the_taxonomy(build):
    built = build(
        "They have myotonic dystrophy (DM). DM is a disorder.",
        "It is not DM, but phenylketonuria (PKU). PKU is a disorder.",
        "They are in Paris (UK) or the UK.",
    )
    assert built.aliases == {"DM": "myotonic dystrophy", "PKU": "phenylketonuria"}
    assert not {"DM", "PKU"} & set(built.ids) and "UK" in built.terms


def test_an_abbreviation_with_two_meanings_is_neither(build):
    built = build("It is in a personal computer (PC).", "It is from a police constable (PC).")
    assert "PC" in built.terms and not built.aliases


def test_a_term_that_names_a_page_is_that_page(build):
    built = build(
        Page("United States", "It is by the sea.", aliases=["USA"]),
        Page("Sea", "The USA has a sea, as the United States should. " * 2),
    )
    assert set(built.ids) == built.terms == {"United States", "Sea"}


def test_a_phrase_has_its_head_as_a_feature(build):
    built = build(*["It is in Down syndrome. It is not Rett syndrome. He has hay fever."] * 2)
    assert built.labelled(HEAD, "Down syndrome") == {"syndrome"}


@pytest.mark.parametrize(
    ("text", "others"),
    [
        ("It has oak (a tree), the elm, and 20 ash.", "elm ash"),
        ("It has trees (oak, elm or ash) too.", "elm ash"),
        ("It has oak and elm, ash being rare.", "elm"),
        ("It is in oak, elm.", ""),
        ("So:\noak\nelm: it is tall\nash", "elm ash"),
    ],
)
def test_enumerations(build, text, others):
    built = build(text, text, *["It has zinc and tin. It has red and blue."] * 2)
    assert built.labelled(CO_LISTED, "oak") - {"oak"} == set(others.split())


def test_the_cells_of_a_column_are_an_enumeration(build):
    text = "It is | oak\nIt was | elm"
    page = partial(Page, text=text, untitled=True, enumerations=[[(8, 11), (21, 24)]])
    built = build(page("1"), page("2"), *["It has zinc and tin."] * 2)
    assert built.labelled(CO_LISTED, "oak") == {"oak", "elm"}


def test_italian_has_its_own_stop_words_conjunctions_and_plurals(build):
    built = build(
        *["Nel bosco ci sono la quercia, l'olmo e il faggio, ma non sono della stessa età."] * 2,
        *["Con il rame e lo zinco si fa una lega, che è tra le leghe più usate."] * 2,
    )
    assert built.suggest("quercia", "olmo")[0] == "faggio"
    assert built.labelled(CO_LISTED, "rame") == {"rame", "zinco"}
    assert built.aliases["leghe"] == "lega" and not {"sono", "della", "che"} & built.terms


@pytest.mark.parametrize("text", ["", "?", "word", "one\ud800 two", "1 2 1 2", "(AB) (AB) , and"])
def test_a_text_too_small_to_learn_from_says_so(build, text):
    assert "too small to learn" in build(text).notes


def test_dumps_numbers_and_endless_words_make_no_terms(build):
    chance = random.Random(1)
    checksums = [f"a{chance.getrandbits(120):x}1" for _ in range(500)]
    numbers = [f"{chance.random():.2f}, {chance.randrange(99)}kg," for _ in range(5_000)]
    rows = (chance.randbytes(16) for _ in range(3_000))
    dump = [f"{row.hex(' ', 2)}  {re.sub(b'[^ -~]', b'.', row).decode()}" for row in rows]
    texts = (" ".join(checksums * 3), " ".join(numbers), "\n".join(dump), *["z" * 100_000] * 2)
    assert not build(*texts).terms


def test_past_the_limit_the_commonest_terms_are_kept(build, monkeypatch):
    monkeypatch.setattr(limits, "TERMS", 2)
    built = build("An oak. " * 5 + "An elm. " * 4 + "An ash. " * 3 + "A fir. " * 2)
    assert built.terms == {"oak", "elm"}
    assert 'were left out: 2, such as "ash"' in built.notes


def test_a_sample_of_the_uses_gives_the_same_sets(build, monkeypatch):
    monkeypatch.setattr(passes, "USES", 400)
    assert set(build(*prose(40), per_piece=20).suggest("oak", "elm")[:4]) == set(TREES[2:])


def test_processes_and_dask_give_the_same_graph_as_one_core(build, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(passes, "USES", 400)  # so that uses are drawn by chance
    in_pieces = partial(build, *prose(40), per_piece=10)
    monkeypatch.setattr(corpus_build, "cores", lambda: 1)
    alone = vars(in_pieces())
    monkeypatch.setattr(corpus_build, "cores", lambda: 2)
    assert vars(in_pieces()) == alone
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 2}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        assert vars(in_pieces(scheduler=cluster.scheduler_address)) == alone


def test_a_tally_that_is_full_keeps_the_commonest():
    tally = Tally(most=4)
    for start in range(10, 100, 5):
        hashes = np.array([1, 2, *range(start, start + 5)], np.uint64)
        tally.add(Counts(hashes, np.array([[3], [2], *[[1]] * 5]), hashes))
    total = tally.total()
    assert len(total.hashes) == 4 and total.counts[:2, 0].tolist() == [3 * 18, 2 * 18]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text("aAsé中😀1 .'-+(\n\t", max_size=40))
def test_tokens_are_the_text_without_its_spaces(text):
    tokens, forms = tokenise(text)
    spelled = forms.examples[tokens.forms].tolist()
    assert "".join(spelled) == text.replace(" ", "").replace("\t", "")
    assert all(map(text.startswith, spelled, tokens.starts.tolist()))
    assert dict(zip(forms.examples, forms.counts[:, 0], strict=True)) == Counter(spelled)


def test_a_small_corpus_imports_no_compiler_and_starts_no_process():
    code = """
import sys, psutil, suchlike
from pathlib import Path
from suchlike.core.progress import SILENT
from suchlike.core.workspace import temporary_workspace
from suchlike.loaders.features.corpus.build import stage_corpus
from suchlike.loaders.readers.corpus import open_corpus
with temporary_workspace() as work:
    sample = open_corpus([Path(suchlike.__file__).with_name("sample") / "pages.jsonl"])
    assert len(stage_corpus(sample, work, SILENT, terms=True).details["sentence"]) > 100
assert "numba" not in sys.modules and not psutil.Process().children()
"""
    subprocess.run([sys.executable, "-c", code], check=True)


# The rest reads docs/terms.md literally.


def literal_weights(counts, recipe):
    term_totals, feature_totals, holders = Counter(), Counter(), Counter()
    for (feature, term), count in counts.items():
        term_totals[term] += count
        feature_totals[feature] += count
        holders[feature] += 1
    rows = defaultdict(dict)
    for (feature, term), count in counts.items():
        ratio = count * term_totals.total() / (term_totals[term] * feature_totals[feature])
        if ratio > 1 and holders[feature] > 1:
            rows[term][feature] = math.log(1 + count) * math.log(ratio)
    rows = {
        term: dict(Counter(row).most_common(recipe.most_features)) for term, row in rows.items()
    }
    lengths = {term: math.hypot(*row.values()) for term, row in rows.items()}
    added = recipe.damping * np.percentile(list(lengths.values()), 80)
    holders = Counter(feature for row in rows.values() for feature in row)
    return {
        (term, feature): weight / (lengths[term] + added)
        for term, row in rows.items()
        for feature, weight in row.items()
        if holders[feature] > 1
    }


def literal_peers(term, recipes, weights, steps, size):
    products = dict.fromkeys(set(range(size)) - {term}, 1.0)
    for recipe, rows in zip(recipes, weights, strict=True):
        dots = Counter()
        for feature in [feature for owner, feature in rows if owner == term]:
            holders = Counter({owner: it for (owner, own), it in rows.items() if own == feature})
            for other, weight in holders.most_common(recipe.most_holders):
                dots[other] += rows[term, feature] * weight * (other != term)
        for other in +dots:
            products[other] *= 1 + dots[other] / max(dots.values()) / recipe.floor
    return Counter(
        {
            other: (product - 1) ** (1 / 3) * math.exp(-steps(term, other) / 8)
            for other, product in products.items()
            if product > 1
        }
    )


@pytest.mark.parametrize(("seed", "size", "interpreted"), [(1, 30, 10**9), (2, 420, 0)])
def test_weights_and_peers_are_as_described(seed, size, interpreted, monkeypatch):
    monkeypatch.setattr(peers, "INTERPRETED_PRODUCTS", interpreted)
    chance = np.random.default_rng(seed)
    recipes, weights, pairs = [], [], []
    for recipe in RECIPES:
        cells = sorted(
            {*zip(*chance.integers([[25], [size]], size=(2, 5 * size)).tolist(), strict=True)}
        )
        counts = (1 + 9 * chance.random(len(cells))).astype(np.float32)
        counted = Counted(*np.array(cells, np.int32).T, counts)
        recipe = recipe._replace(
            counter=lambda *_, it=counted: it, most_features=3, most_holders=size // 8
        )
        rows = weigh(recipe, None, None)
        found = dict(zip(zip(rows.terms, rows.features, strict=True), rows.weights, strict=True))
        expected = literal_weights(dict(zip(cells, counts.tolist(), strict=True)), recipe)
        assert found == pytest.approx(expected, rel=1e-3, abs=1e-6)
        recipes.append(recipe)
        weights.append(expected)
        pairs.append(peers.matrices(recipe, rows, size))

    bits, commonness = (
        chance.random((size, 64)) < 0.1,
        chance.integers(8, size=size, dtype=np.int16),
    )
    wanted = chance.integers(5, 150, size)
    profiles = peers.Profiles(np.packbits(bits, axis=1).view(np.uint16), commonness, wanted)
    (found,) = peers.find_peers(recipes, pairs, profiles)

    def steps(term, other):
        return (bits[term] != bits[other]).sum() + max(commonness[term] - commonness[other], 0)

    for term in range(30):
        best = literal_peers(term, recipes, weights, steps, size).most_common(wanted[term])
        own = found.terms == term
        assert dict(zip(found.peers[own], found.weights[own], strict=True)) == pytest.approx(
            {other: likeness / best[0][1] for other, likeness in best}, rel=1e-3
        )


def test_a_peer_weighs_more_if_it_has_the_term_as_a_peer_too():
    terms, others = np.array([0, 0, 1, 2], np.int32), np.array([1, 2, 2, 0], np.uint32)
    found = peers.Peers(terms, others, np.array([1, 0.8, 1, 1], np.float32))
    best = peers.with_mutual_weights(found, 3)
    assert best.peers.tolist() == [2, 1, 2, 0]
    assert best.weights == pytest.approx([1, 0.1**0.25 / (0.8**0.75 * 1.1**0.25), 1, 1])


def test_a_few_extracted_edges_count_for_less_than_the_same_edges_loaded(new_graph):
    extracted, loaded = new_graph(), new_graph()
    for kb in extracted, loaded:
        kb.load_corpus([*prose(40), "They grow trees such as oak, elm and birch."])
    loaded.load_isa([(name, "tree") for name in TREES[:3]])
    own, theirs = ({it.name: it for it in kb.suggest(["oak", "elm"])} for kb in (extracted, loaded))
    assert 0 < own["birch"].concepts[0].share < theirs["birch"].concepts[0].share
    assert own["maple"].confidence > theirs["maple"].confidence


def test_a_loaded_text_completes_sets_and_says_why_a_name_is_no_term(kb):
    kb.load_corpus(
        [*prose(40), "It is of osmium, and so is Down syndrome and Down syndrome."], source="text"
    )
    first = kb.suggest(["oak", "elm"])[0]
    assert first.name in TREES and first.evidence
    for name, cause in (
        ("osmium", "too seldom"),
        ("with", "a stop word.*--vocabulary"),
        ("syndrome", "inside longer terms"),
        ("iridium", "never uses"),
        ("oak mine", "together"),
    ):
        with pytest.raises(suchlike.UnknownNameError, match=cause):
            kb.suggest([name])
    kb.load_corpus(prose(40), source="text", terms=False)
    with pytest.raises(suchlike.UnknownNameError, match="is not in the graph"):
        kb.suggest(["oak"])
