"""How the default model holds examples to one sense: a puma as a brand, and not as a cat."""

import numpy as np

from suchlike.scoring.candidates import Candidates, places_of
from suchlike.scoring.incidence import Incidence, looked_up
from suchlike.scoring.steering import LEAST
from suchlike.scoring.taxonomy import Ids, Query, Taxonomy, Vector

PURE = 0.3  # a concept is not discounted if this part of its members' weight is of the sense
OWN_SENSE = 0.25  # a score falls with this power of how little its candidate is of the sense


def concepts_kept(taxonomy: Taxonomy, query: Query, examples: Incidence) -> Vector:
    """Discount each of the examples' concepts as far as its other members are not of the sense."""
    found = Candidates(taxonomy, examples.ids)
    in_sense = _in_sense(taxonomy, query, found.ids).take(found.groups)
    strengths = np.log1p(found.counts()) * ~np.isin(found.edges["id"], query.given)
    purity = found.feature_sums(strengths * in_sense) / (found.feature_sums(strengths) + 1)
    return _kept_at(purity)


def say_kept(taxonomy: Taxonomy, query: Query, ids: Ids, scores: Vector) -> float:
    """Discount a text or a table as far as the candidates that it favours are of another sense."""
    voices = scores**2
    voices[places_of(query.given, ids)] = 0
    purity = voices @ _in_sense(taxonomy, query, ids) / (voices.sum() or 1)
    return max(float(_kept_at(np.array(purity))), LEAST)


def scores_kept(taxonomy: Taxonomy, query: Query, ids: Ids) -> Vector:
    """Discount a member that is mostly something else, such as a fruit once called a company."""
    kept: Vector = np.maximum(_in_sense(taxonomy, query, ids), LEAST) ** OWN_SENSE
    kept[places_of(query.examples, ids)] = 1
    return kept


def _kept_at(purity: Vector) -> Vector:
    kept: Vector = np.minimum(purity / PURE, 1) ** 2
    return kept


def _in_sense(taxonomy: Taxonomy, query: Query, ids: Ids) -> Vector:
    """Each name's P(c|e) for the held concept, as a part of what is usual for a member, up to 1."""
    members = Candidates(taxonomy, np.array([query.concept]))
    if not len(members.ids):
        return np.zeros(len(ids))
    counts = members.sums(members.counts())
    shares = counts / members.profile("entity_total")
    usual = np.average(shares, weights=counts)
    return looked_up(members.ids, np.minimum(shares / usual, 1), ids)
