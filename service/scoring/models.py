"""The models by name."""

from suchlike.ranking.models import MODELS as MODELS
