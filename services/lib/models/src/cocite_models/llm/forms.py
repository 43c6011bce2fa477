"""The shape of a structured reply: a pydantic model, from which both the schema and the check come."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema


class Form(BaseModel):
    """Declare one beside its prompt, with the fields in the order in which the model should write them.

    The model is asked for every field. A default serves where a server ignores the schema and leaves one out.
    """

    model_config = ConfigDict(strict=True, frozen=True, allow_inf_nan=False)


def schema_of(form: type[Form]) -> dict[str, Any]:
    return form.model_json_schema(schema_generator=_StrictSchema)


class _StrictSchema(GenerateJsonSchema):
    """The subset that OpenAI's strict mode takes: closed objects, every field required, and no defaults."""

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        fields = super().model_schema(schema)["properties"]
        return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}

    def enum_schema(self, schema: core_schema.EnumSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().enum_schema(schema).items() if key in ("type", "enum")}

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: object) -> bool:
        return False
