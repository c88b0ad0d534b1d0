"""The tools that studies can be exported to."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from pathlib import Path

from mlappraise.rendering.exports.results import for_mada, for_metadta, for_metamisc
from mlappraise.rendering.exports.writing import Export
from mlappraise.settings import Settings
from mlappraise.synthesis.pooling.selection import Options
from mlappraise.synthesis.same_paper import Signature


class Tool(StrEnum):
    ROBVIS = "robvis"
    METADTA = "metadta"
    MADA = "mada"
    METAMISC = "metamisc"


def results_for(
    tool: Tool,
    paths: Sequence[Path],
    settings: Settings,
    options: Options,
    names: Mapping[Signature, str] = {},
) -> Export:
    """The table for any tool but robvis, which takes ratings: see `for_robvis`."""
    if tool is Tool.METADTA:
        return for_metadta(paths, settings, options, names)
    return {Tool.MADA: for_mada, Tool.METAMISC: for_metamisc}[tool](paths, options, names)
