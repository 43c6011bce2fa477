"""The YAML or TOML fields at the top of a text file."""

from collections.abc import Mapping

from cocite_gateway.readers.metadata import metadata_from
from cocite_text.documents import Metadata

_CLOSING = {"---": ("---", "..."), "+++": ("+++",)}
_MOST_LINES = 200


def split_front_matter(lines: list[str]) -> tuple[Metadata, list[str]]:
    """The front matter, and the lines with it blanked so that they keep their numbers.

    Text between two rules that is not a set of fields is the document's own, and stays.
    """
    fence = lines[0].strip()
    closing = _CLOSING.get(fence, ())
    end = next((index for index, line in enumerate(lines[1:_MOST_LINES], 1) if line.rstrip() in closing), 0)
    fields = (_yaml if fence == "---" else _toml)(lines[1:end]) if end else None
    if not fields:
        return Metadata(), lines
    return metadata_from(fields), [""] * (end + 1) + lines[end + 1 :]


def _yaml(lines: list[str]) -> Mapping[str, object] | None:
    import yaml

    try:
        # This loader makes only strings, so "language: no" stays Norwegian.
        fields = yaml.load("\n".join(lines), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        # People leave colons unquoted, as in "title: Ports: a history".
        pairs = [line.partition(": ") for line in lines if line.strip()]
        fields = {key: value for key, _, value in pairs} if all(key.isidentifier() for key, _, _ in pairs) else None
    is_fields = isinstance(fields, dict) and all(key.count(" ") < 3 for key in fields)
    return fields if is_fields else None


def _toml(lines: list[str]) -> Mapping[str, object] | None:
    import tomllib

    try:
        return tomllib.loads("\n".join(lines))
    except (tomllib.TOMLDecodeError, RecursionError):
        return None
