"""The notice that must go with a copy of the standard models, such as an image's."""

from collections.abc import Collection

from cocite_models import catalog
from cocite_models.catalog import ModelRecord

_LICENCES = {
    "Apache-2.0": "https://www.apache.org/licenses/LICENSE-2.0",
    "CC BY 4.0": "https://creativecommons.org/licenses/by/4.0/",
}
_PARSER = "en_core_web_sm, by Explosion\nLicence: MIT. Its own folder has the text, and those of its sources.\n"


def _credit(record: ModelRecord) -> str:
    maker, _, name = record.repository.partition("/")
    change = "none" if record.weights.endswith(".onnx") else "converted to ONNX, with its weights rounded to 8 bits"
    if record.tokenizer:
        change += f"; its tokenizer is that of {record.tokenizer[0]}, under the same licence"
    return (
        f"{name}, by {maker}\nSource: https://huggingface.co/{record.repository}/tree/{record.revision}\n"
        f"Licence: {record.licence} {_LICENCES.get(record.licence, '')}\nChanges: {change}.\n"
    )


def notice(names: Collection[str]) -> str:
    """For the models that `fetch_all` has named. One of the user's own is for them to credit."""
    records = (each for each in vars(catalog).values() if isinstance(each, ModelRecord))
    credits = {record.name: _credit(record) for record in records} | {"en_core_web_sm": _PARSER}
    return "\n".join(text for name, text in credits.items() if any(each.startswith(name) for each in names))
