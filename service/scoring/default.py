"""The default model: every body of evidence scores the candidates, and their scores are joined.

`docs/set-models.md` gives the method, and what each step is worth.
"""

import numpy as np

from suchlike.scoring.bodies import Body, ConceptBody, bodies_of
from suchlike.scoring.candidates import allowed_places, places_of
from suchlike.scoring.confidence import confidences
from suchlike.scoring.holding import say_kept, scores_kept
from suchlike.scoring.incidence import looked_up
from suchlike.scoring.joining import Say, joined, reasons_of
from suchlike.scoring.ordering import best
from suchlike.scoring.ranking import Ranking, ranking_of
from suchlike.scoring.support import ScoredGraph
from suchlike.scoring.taxonomy import Ids, Query, Vector
from suchlike.scoring.verdicts import predicted_verdicts
from suchlike.scoring.voting import PANELS

RECONSIDERED = 200  # the best candidates, whose scores the verdicts change
LESSON = 2.0  # what a predicted verdict of 1 adds to the log of a score


def default(graph: ScoredGraph, query: Query) -> Ranking:
    """Those that have the features on which the examples agree, in every source that knows them."""
    bodies, says = _heard(graph, query)
    ids, scores = joined(says, query.given)
    if query.concept is not None:
        scores = scores * scores_kept(graph, query, ids)
    if len(query.negatives):
        scores = scores * _lessons(graph, bodies, query, ids, scores)

    ranking = _best_of(graph, query, says, ids, scores)
    ranking = ranking._replace(confidences=confidences(query, ids, scores, ranking.scores))
    if len(ranking.ids) < query.limit and any(say.support.further for say in says):
        rest = query._replace(limit=query.limit - len(ranking.ids))
        return ranking.followed_by(_further(graph, rest, says, ids, scores.min()))
    return ranking


def _heard(graph: ScoredGraph, query: Query) -> tuple[list[Body], list[Say]]:
    """The bodies of evidence, and the say of each, which is greater the more examples it knows."""
    voters = query.examples
    if query.guide is not None and query.guide not in query.given:
        voters = np.append(voters, query.guide)
    if len(voters) > PANELS:  # so that their order does not decide who votes with whom
        voters = voters[graph.alphabetical(voters, len(voters))]
    bodies, says = bodies_of(graph, voters), []
    for body in bodies:
        support, known = body.support(query._replace(examples=voters)) or (None, 0)
        if support and len(support.ids):
            weight = body.weight * known / len(voters)
            if query.concept is not None and body.source is not None:
                weight *= say_kept(graph, query, support)
            says.append(Say(body.source, support, weight))
    return bodies, says


def _best_of(
    graph: ScoredGraph, query: Query, says: list[Say], ids: Ids, scores: Vector
) -> Ranking:
    allowed = allowed_places(graph, query, ids)
    top = allowed[best(graph, ids[allowed], scores[allowed], query.limit)]
    reasons = reasons_of(says, query.given, ids[top]) if query.explained else []
    return ranking_of(ids[top], scores[top], reasons)


def confidences_in(graph: ScoredGraph, query: Query, suggested: Ids) -> Vector:
    """The default model's confidence in what another model suggests, from the taxonomy alone."""
    support, _ = ConceptBody(graph).support(query) or (None, 0)
    if not (support and len(suggested)):
        return np.zeros(len(suggested))
    own = looked_up(support.ids, support.scores, suggested)
    return confidences(query, support.ids, support.scores, own)


def _further(
    graph: ScoredGraph, query: Query, says: list[Say], seen: Ids, ceiling: float
) -> Ranking:
    """The candidates that only weaker features reach, scaled to rank below all others."""
    says = [say._replace(support=say.support.further()) for say in says if say.support.further]
    ids, scores = joined(says, query.given)
    scores = scores * (ceiling / scores.max() / 2)
    unseen = np.isin(ids, seen, assume_unique=True, invert=True)
    return _best_of(graph, query, says, ids[unseen], scores[unseen])


def _lessons(
    graph: ScoredGraph, bodies: list[Body], query: Query, ids: Ids, scores: Vector
) -> Vector:
    """What the verdicts multiply each score by. Those not reconsidered get the least of any."""
    unjudged = allowed_places(graph, query._replace(within=None), ids)
    leading = unjudged[best(graph, ids[unjudged], scores[unjudged], RECONSIDERED)]
    if not len(leading):
        return np.ones(len(ids))
    predictions = predicted_verdicts(graph, bodies, query, ids[leading])
    verdicts = np.full(len(ids), predictions.min())
    verdicts[leading] = predictions
    verdicts[places_of(query.examples, ids)] = predictions.max()
    factors: Vector = np.exp(LESSON * verdicts)
    return factors
