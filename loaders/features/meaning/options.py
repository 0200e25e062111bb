"""What a load has been told about meaning. Importing it costs nothing."""

from collections.abc import Callable
from dataclasses import dataclass

from suchlike.store.staged import StagedSource


@dataclass(frozen=True)
class MeaningOptions:
    wanted: bool | None = None  # None leaves it to the data
    scheduler: str | None = None  # the address of a Dask cluster
    # Given a model's digest, the passage vectors that the source to be replaced has from it.
    earlier: Callable[[str], dict[bytes, bytes]] = lambda model: {}

    def say_unused(self, source: StagedSource, why: str) -> None:
        source.entities.work.report.say(f"Meaning was not used, as {why}. --meaning turns it on.")


NO_MEANING = MeaningOptions(wanted=False)
