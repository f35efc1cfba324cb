"""Finds what would break a client that was written against an earlier OpenAPI document.

A request may come to allow more, and an answer to hold more. The values of an enum in an answer may grow too.
"""

import re

_UPPER = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_LOWER = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_TYPES = {"array", "boolean", "integer", "null", "number", "object", "string"}


def breaking_changes(old, new):
    return sorted(set(_Comparison(old, new).changes()))


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def changes(self):
        for path, methods in self.old["paths"].items():
            for method, before in methods.items():
                after = self.new["paths"].get(path, {}).get(method)
                faults = self._operation(before, after) if after else ["is gone"]
                yield from (f"{method.upper()} {path} {fault}" for fault in faults)

    def _operation(self, before, after):
        if before["operationId"] != after["operationId"]:
            yield "has another operationId"
        if (ways := after.get("security")) and any(way not in ways for way in before.get("security") or [{}]):
            yield "no longer admits everyone that it did"
        yield from self._schema("parameters", _parameters(before), _parameters(after), sent=True)
        asked, asks = before.get("requestBody", {}), after.get("requestBody", {})
        if asks.get("required") and not asked.get("required"):
            yield "now needs a body"
        yield from self._content("request", asked, asks, sent=True)
        for status, answer in before["responses"].items():
            if (now := after["responses"].get(status)) is None:
                yield f"{status} is gone"
                continue
            yield from self._content(status, answer, now, sent=False)
            for header in answer.get("headers", {}).keys() - now.get("headers", {}).keys():
                yield f"{status} has lost the header {header}"
            if status >= "400":
                yield from (f"{status} has lost the code {code}" for code in _codes(answer) - _codes(now))

    def _content(self, place, before, after, *, sent):
        for kind, content in before.get("content", {}).items():
            if (now := after.get("content", {}).get(kind)) is None:
                yield f"{place} is no longer {kind}"
            else:
                yield from self._schema(place, content.get("schema", {}), now.get("schema", {}), sent=sent)

    def _schema(self, place, before, after, *, sent):
        """What is sent must still fit one of the new variants, and each new variant of an answer one of the old."""
        olds, news = _variants(before, self.old), _variants(after, self.new)
        if sent:
            trials = [[list(self._variant(place, old, new, sent=True)) for new in news] for old in olds]
        else:
            trials = [[list(self._variant(place, old, new, sent=False)) for old in olds] for new in news]
        for faults in trials:
            yield from min(faults, key=lambda found: (f"{place} has another type" in found, len(found)))

    def _variant(self, place, old, new, *, sent):
        given, taken = (old, new) if sent else (new, old)
        if given["type"] != taken["type"] and (given["type"], taken["type"]) != ("integer", "number"):
            yield f"{place} has another type"
            return
        if "enum" in new and ("enum" in old or sent) and not set(old.get("enum", [object()])) <= set(new["enum"]):
            yield f"{place} has lost a value"
        tighter = [key for key in _UPPER if key in taken and given.get(key, float("inf")) > taken[key]]
        tighter += [key for key in _LOWER if key in taken and given.get(key, float("-inf")) < taken[key]]
        other = [key for key in ("format", "pattern", "const") if key in taken and given.get(key) != taken[key]]
        if sent and "default" in old and old["default"] != new.get("default"):
            other.append("default")
        yield from (f"{place} has another {key}" for key in tighter + other)
        for name in set(taken.get("required", ())) - set(given.get("required", ())):
            yield f"{place}.{name} " + ("is now required" if sent else "may be missing")
        for name, before in old.get("properties", {}).items():
            if name in new.get("properties", {}):
                yield from self._schema(f"{place}.{name}", before, new["properties"][name], sent=sent)
            else:
                yield f"{place}.{name} is gone"
        for inner in ("items", "additionalProperties"):
            before, after = old.get(inner), new.get(inner, {})
            if isinstance(before, dict) and isinstance(after, dict):
                yield from self._schema(f"{place}[]", before, after, sent=sent)


def _variants(schema, document):
    """The schema's alternatives, each of one type and with its references followed."""
    own = {key: value for key, value in schema.items() if key not in ("$ref", "allOf", "anyOf", "oneOf")}
    if "$ref" in schema:
        return _variants(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] | own, document)
    if "allOf" in schema:
        (only,) = schema["allOf"]  # the generator uses it only to describe a reference
        return _variants(only | own, document)
    if alternatives := schema.get("oneOf") or schema.get("anyOf"):
        return [variant for each in alternatives for variant in _variants(own | each, document)]
    types = schema.get("type", sorted(_TYPES))
    return [own | {"type": each} for each in ([types] if isinstance(types, str) else types)]


def _parameters(operation):
    """As if they were the fields of one object."""
    named = {f"{each['in']}.{each['name']}": each for each in operation.get("parameters", ())}
    return {
        "type": "object",
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _codes(answer):
    return set(re.findall(r"`(\w+)`", answer["description"]))
