import pytest

from morigard_site.api.reference import openapi_document
from tools.client_types import TYPES_FILE, generate, type_of


def test_the_clients_types_are_up_to_date():
    assert TYPES_FILE.read_text(encoding="utf-8") == generate(openapi_document()), "Out of date: run `make types`"


@pytest.mark.parametrize(
    ("schema", "expected"),
    [
        ({"allOf": [{"$ref": "#/components/schemas/RaceEnum"}]}, "Race"),
        ({"anyOf": [{"type": ["string", "null"]}, {"type": "string"}]}, "string | null"),
        ({"type": ["array", "null"], "items": {"type": ["integer", "null"]}}, "(number | null)[] | null"),
        ({"type": "object", "properties": {"price": {"type": "integer"}}}, "{price?: number}"),
    ],
)
def test_a_schema_becomes_a_type(schema, expected):
    assert type_of(schema) == expected


def test_an_unsupported_schema_is_an_error_and_not_any():
    with pytest.raises(ValueError, match="Cannot express"):
        type_of({"not": {"type": "string"}})
