"""Holds every answer that a test receives to the OpenAPI document."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator

from morigard_site.api.reference import openapi_document


@cache
def document():
    return json.loads(openapi_document())


@cache
def _closed_components():
    """The document leaves objects open so that they can grow. In tests, an undocumented field is a fault."""
    schemas = document()["components"]["schemas"]
    closed = {"additionalProperties": False}
    return {
        "schemas": {name: schema | closed if "properties" in schema else schema for name, schema in schemas.items()}
    }


@cache
def _validator(schema):
    return Draft202012Validator({**json.loads(schema), "components": _closed_components()})


def faults(instance, schema):
    errors = _validator(json.dumps(schema)).iter_errors(instance)
    return [f"{error.instance_path}: {error.message[:300]}" for error in errors]


def operations():
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            yield method.upper(), path, operation


@cache
def _routes(method):
    """Fixed paths first, or `/matches/join` would be taken for a match."""
    routes = sorted((found for found in operations() if found[0] == method), key=lambda found: "{" in found[1])
    return [(re.compile(re.sub(r"{\w+}", "[^/]+", template)), operation) for _, template, operation in routes]


def _operation(method, path):
    path = path.removesuffix("/")
    return next((operation for pattern, operation in _routes(method) if pattern.fullmatch(path)), None)


def check_answer(method, path, status, content_type, body):
    operation = _operation(method, path)
    if operation is None:
        assert status in (400, 401, 404, 405), f"{method} {path} is not documented"
        return
    assert str(status) in operation["responses"], f"{method} {path} has no documented {status}: {body}"
    documented = operation["responses"][str(status)]
    if "content" not in documented:
        assert body is None
        return
    assert not faults(body, documented["content"][content_type]["schema"])
    if status >= 400:
        assert f"`{body['code']}`" in documented["description"], f"{method} {path} has no documented {body['code']}"
