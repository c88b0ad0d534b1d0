"""Telling whether two study files say the same."""

from collections.abc import Collection

from mlappraise.base.digests import short_digest
from mlappraise.base.model import FileModel
from mlappraise.study.schema import Study


def study_digest(study: Study, without: Collection[str]) -> str:
    """Of all its keys but these, whatever the file's layout."""
    entered = {key: value for key, value in study if key not in without}
    return short_digest(ascii(_filled(entered)), 10)


def _filled(value: object) -> object:
    """As plain text without empty keys, which neither their order nor a new key of the schema changes."""
    if isinstance(value, FileModel):
        fields = type(value).model_fields
        value = {key: own for key, own in value if own != fields[key].default}
    if isinstance(value, dict):
        return sorted((key, ascii(filled)) for key, own in value.items() if (filled := _filled(own)))
    return [_filled(part) for part in value] if isinstance(value, list | tuple) else value and str(value)
