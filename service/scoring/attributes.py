"""What a source's attributes say for each candidate. `docs/set-models.md` gives the method."""

import numpy as np

from suchlike.index.kinds import ATTRIBUTE
from suchlike.scoring.candidates import Holders
from suchlike.scoring.incidence import Incidence
from suchlike.scoring.support import FeatureSource, Support
from suchlike.scoring.taxonomy import Ids
from suchlike.scoring.voting import EMPHASIS, by_panel, support_and_agreement


def attribute_support(source: FeatureSource, examples: Ids) -> Support:
    """The holders of the attributes that weigh most in the examples, and that most of them have."""
    own = Incidence.of(source.features(ATTRIBUTE, examples), "weight")
    found = Holders(ATTRIBUTE, own.ids, source.holders(ATTRIBUTE, own.ids))
    coverage = own.coverage
    votes = by_panel(own, own.counts**EMPHASIS) * coverage**2
    strengths = np.sqrt(found.edges["weight"], dtype=float)
    support, agreement = support_and_agreement(found, votes, strengths)

    # The more attributes an entity has, the less each weighs. This sum makes up for that.
    rarity = np.log1p(source.totals[ATTRIBUTE.name] / found.lengths.clip(1))
    overlap = found.sums(found.by_feature(coverage * rarity))
    return Support(
        found.ids,
        support * np.exp(agreement) * np.sqrt(overlap),
        lambda places: [found.contributions(places, found.by_feature(votes.sum(0)) * strengths)],
    )
