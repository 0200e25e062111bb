"""All that is packed for a source beside its ledger."""

from dataclasses import replace

from suchlike.index.identifiers import pack_identity
from suchlike.index.packing import Packer
from suchlike.index.version import Pack
from suchlike.store.source_packs import finish_pack
from suchlike.store.staged import StagedSource


def pack_source(packer: Packer, source: StagedSource, kind: str) -> Pack:
    """Pack the identifiers, features and details of a source that has the graph's ids."""
    totals = pack_identity(packer, source.entities, source.details)
    pack = finish_pack(packer, source, kind)
    return replace(pack, totals=pack.totals | totals)
