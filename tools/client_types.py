"""Generates the browser client's JSDoc types from the OpenAPI document: `python -m tools.client_types`.

Only the types that the client imports are written, along with the ones they refer to.
"""

import json
import os
import re
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import django

Schema = dict[str, Any]

CLIENT_DIR = Path(__file__).resolve().parent.parent / "morigard_site/client/static/client"
TYPES_FILE = CLIENT_DIR / "core/types.js"
HEADER = """\
// Generated from the OpenAPI document by tools/client_types.py. Do not edit.
// To add a type, `@import` it from this file and run `make types`.
"""
PRIMITIVES = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}


def type_name(schema_name: str) -> str:
    # A type called Record would hide TypeScript's own.
    return "PlayerRecord" if schema_name == "Record" else schema_name.removesuffix("Enum")


def alternatives(schema: Schema) -> list[str]:
    """The members of the union that a schema stands for; usually just one."""
    match schema:
        case {"$ref": reference}:
            return [type_name(reference.rpartition("/")[2])]
        case {"enum": values}:
            return [json.dumps(value) for value in values]
        case {"oneOf": options} | {"anyOf": options} | {"allOf": [_] as options}:
            return list(dict.fromkeys(member for option in options for member in alternatives(option)))
        case {"type": [*kinds]}:
            return alternatives({"anyOf": [schema | {"type": kind} for kind in kinds]})
        case {"type": "array", "items": items}:
            item = type_of(items)
            return [f"({item})[]" if len(alternatives(items)) > 1 else f"{item}[]"]
        case {"type": "object", "properties": properties}:
            required = schema.get("required", [])
            fields = (f"{key}{'' if key in required else '?'}: {type_of(value)}" for key, value in properties.items())
            return ["{" + ", ".join(fields) + "}"]
        case {"type": "object", "additionalProperties": values}:
            return [f"Record<string, {type_of(values)}>"]
        case {"type": kind} if kind in PRIMITIVES:
            return [PRIMITIVES[kind]]
    raise ValueError(f"Cannot express this schema as a JSDoc type: {schema}")


def type_of(schema: Schema) -> str:
    return " | ".join(alternatives(schema))


def imported_names() -> Iterator[str]:
    for path in CLIENT_DIR.rglob("*.js"):
        for names in re.findall(r'@import \{([^}]*)\} from "[^"]*/types\.js"', path.read_text(encoding="utf-8")):
            yield from re.findall(r"(\w+)(?: as \w+)?", names)


def typedef(name: str, schema: Schema) -> str:
    line = f" * @typedef {{{type_of(schema)}}} {name}"
    # Break lines only between fields, by hiding every other space from textwrap.
    line = re.sub(r" (?!\w+\??:)", "\0", line)
    return textwrap.fill(line, 120, subsequent_indent=" *   ", break_long_words=False).replace("\0", " ")


def generate(document: bytes) -> str:
    schemas = {type_name(name): schema for name, schema in json.loads(document)["components"]["schemas"].items()}
    pending = set(imported_names())
    if unknown := pending - schemas.keys():
        raise ValueError(f"The client imports types that the OpenAPI document lacks: {', '.join(sorted(unknown))}")
    needed: set[str] = set()
    while pending:
        needed.add(name := pending.pop())
        references = re.findall(r'"#/components/schemas/(\w+)"', json.dumps(schemas[name]))
        pending |= set(map(type_name, references)) - needed
    typedefs = "\n".join(typedef(name, schemas[name]) for name in sorted(needed))
    return f"{HEADER}/**\n{typedefs}\n */\nexport {{}};\n"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "morigard_site.settings")
    django.setup()
    from morigard_site.api.reference import openapi_document  # noqa: PLC0415 - needs django.setup()

    TYPES_FILE.write_text(generate(openapi_document()), encoding="utf-8")


if __name__ == "__main__":
    main()
