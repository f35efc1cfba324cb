"""Adds the headers and errors that all routes share to the OpenAPI document."""

import re
from collections import defaultdict
from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension, OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import Direction, OpenApiParameter
from rest_framework import exceptions, serializers
from rest_framework.exceptions import APIException

from collection.accounts.suspension import Banned
from collection.accounts.tokens import BearerAuthentication
from collection.core.filters import RepeatableField
from collection.core.idempotency import IdempotencyKeyReused
from collection.core.json import Json
from collection.core.models import MAX_KEY_LENGTH
from collection.core.refusals import Unavailable
from collection.core.throttling import RateLimited, Throttle
from matches.api.serializers import BoardField

from .problems import PROBLEM_TYPE, TooLarge, problem_of

_LANGUAGE = OpenApiParameter("Accept-Language", str, "header", description="`ru` or `en`, the default.")
_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    "header",
    description="Makes a retry safe. Use a new random key for each request, and the same one to retry it. "
    "It may be in double quotes.",
)
_REPLAYED = OpenApiParameter(
    "Idempotent-Replayed", str, "header", description="`true` on an answer given before.", response=[200, 201]
)

_RETRY_AFTER = {"Retry-After": {"schema": {"type": "integer"}, "description": "Seconds to wait."}}


class ProblemSerializer(serializers.Serializer[Any]):
    """An error. Some codes bring members of their own."""

    status = serializers.IntegerField()
    title = serializers.CharField(help_text="The phrase of the HTTP status.")
    detail = serializers.CharField(help_text="A sentence for the player, in their language.")
    code = serializers.CharField(help_text="Stable. Branch on this.")
    errors = serializers.DictField(  # type: ignore[assignment]
        child=serializers.ListField(child=serializers.CharField()),
        required=False,
        help_text="With `invalid`: the messages for each field.",
    )
    token_ended = serializers.BooleanField(
        required=False,
        help_text="With `unauthenticated`: the token was ended or ran out in the last 30 days. An erased account's "
        "token never has this.",
    )
    reason = serializers.CharField(required=False, allow_null=True, help_text="With `banned`: why, if you may know.")
    ends_at = serializers.DateTimeField(required=False, allow_null=True, help_text="With `banned`: null if for good.")
    contact = serializers.CharField(required=False, allow_null=True, help_text="With `banned`: as in `GET /site`.")
    is_guest = serializers.BooleanField(required=False, help_text="With `banned`: if so, keep the token.")
    data_token = serializers.CharField(
        required=False,
        help_text="With `banned`, on signing in: a token that opens only `GET /me/export` and `DELETE /me`, "
        "for 10 minutes.",
    )
    cards = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="With `card_not_selectable`: their codes. With `illegal_hand`: those of sets that are not allowed.",
    )
    sum = serializers.IntegerField(
        required=False,
        help_text="With `illegal_hand`: of the hand's values. With `no_legal_hand`: of your cheapest hand, if you have "
        "five cards of the sets allowed.",
    )
    budget = serializers.IntegerField(required=False, allow_null=True, help_text="With `sum`: the season's budget.")
    excess = serializers.IntegerField(required=False, help_text="With `sum`: how far it is over the budget, or 0.")
    balance = serializers.IntegerField(required=False, help_text="With `insufficient_coins`: what you have.")
    needed = serializers.IntegerField(required=False, help_text="With `insufficient_coins`: what it costs.")
    price = serializers.IntegerField(required=False, help_text="With `price_changed`: today's price.")
    on_sale_from = serializers.DateTimeField(required=False, help_text="With `not_on_sale`.")
    name_problem = serializers.CharField(
        required=False, help_text="With `name_taken`: `taken`, `lookalike`, `reserved` or `word`."
    )
    next_change_at = serializers.DateTimeField(required=False, help_text="With `renamed_recently`.")
    ply = serializers.IntegerField(required=False, help_text="With `stale_ply`: the match's current one.")
    match = serializers.CharField(
        required=False,
        help_text="With `own_match`, `already_playing`, `already_challenged` or `seat_taken`: the match, if yours.",
    )
    limit = serializers.IntegerField(required=False, help_text="With a code about a limit: that limit.")
    right = serializers.CharField(required=False, help_text="With `right_required`: the right that the key lacks.")
    rule = serializers.CharField(required=False, help_text="With `rate_limited`: the name of the limit.")
    period = serializers.IntegerField(required=False, help_text="With `rate_limited`: the seconds that it is for.")
    retry_after = serializers.IntegerField(required=False, help_text="With `rate_limited`: the seconds to wait.")


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class BoardExtension(OpenApiSerializerFieldExtension):
    """Left to itself, drf-spectacular does not say that a list's nested objects may be null."""

    target_class = BoardField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Json:
        placed = auto_schema.resolve_serializer(self.target.child, direction)
        return {"type": "array", "items": {"oneOf": [placed.ref, {"type": "null"}]}}


class RepeatableExtension(OpenApiSerializerFieldExtension):
    """A choice or a boolean, alone or in a list, so that a generated client can send either."""

    target_class = RepeatableField

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> Json:
        one: Json = {"type": ["boolean", "null"]}
        if isinstance(child := self.target.child, serializers.ChoiceField):
            one = {"type": "string", "enum": list(child.choices)}
        return {"oneOf": [one, {"type": "array", "items": one}]}


class GameSchema(AutoSchema):
    """A handler's docstring gives the summary in its first line, and the description below it."""

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()

    def get_override_parameters(self) -> list[Any]:
        return [_LANGUAGE, *([_KEY, _REPLAYED] if self._handler_has("is_idempotent") else [])]

    def get_auth(self) -> list[Any]:
        """An empty requirement says that the token may be left out."""
        ways = super().get_auth()
        return [*ways, {}] if ways and not self.view.permission_classes else ways

    def get_operation(self, *args: Any, **kwargs: Any) -> Json | None:
        if (operation := super().get_operation(*args, **kwargs)) is None:
            return None
        if self.method == "DELETE" and (examples := self.get_examples()):
            # drf-spectacular describes no body for a DELETE.
            body = self._content(self.get_request_serializer(), {each.name: each.value for each in examples})
            operation["requestBody"] = {"content": {"application/json": body}}
        by_status: defaultdict[int, Json] = defaultdict(dict)
        for problem in map(problem_of, self._refusals()):
            by_status[problem["status"]][problem["code"]] = problem
        for status, problems in sorted(by_status.items()):
            operation["responses"][str(status)] = {
                **({"headers": _RETRY_AFTER} if status in (429, 503) else {}),
                "content": {PROBLEM_TYPE: self._content(ProblemSerializer, problems)},
                "description": f"{HTTPStatus(status).phrase}: " + ", ".join(f"`{code}`" for code in problems),
            }
        return operation

    def _content(self, serializer_class: Any, examples: Json) -> Json:
        return {
            "schema": self.resolve_serializer(serializer_class(), "response").ref,
            "examples": {
                re.sub("[ _]", "", name.title()): {"value": value, "summary": name} for name, value in examples.items()
            },
        }

    def _handler_has(self, attribute: str) -> Any:
        return getattr(getattr(self.view, self.method.lower()), attribute, ())

    def _refusals(self) -> list[APIException]:
        refusals = [refusal() for refusal in self._handler_has("refusals")]
        refusals += [exceptions.ParseError(), exceptions.ValidationError({"field": ["What is wrong with it."]})]
        refusals += [TooLarge(), Unavailable()]
        if self.view.authentication_classes:
            refusals.append(exceptions.NotAuthenticated())
        if any(isinstance(each, BearerAuthentication) for each in self.view.get_authenticators()):
            refusals.append(Banned())
        if "{" in self.path:
            refusals.append(exceptions.NotFound())
        for throttle in reversed(self.view.get_throttles()):
            if isinstance(throttle, Throttle) and throttle.applies_to(self.method):
                refusals.insert(0, RateLimited(throttle, wait=42))
                break
        if self._handler_has("is_idempotent"):
            refusals.append(IdempotencyKeyReused())
        return refusals


def postprocess(result: Json, **kwargs: Any) -> Json:
    """A hook of drf-spectacular's, which gets the finished document."""
    for operation in (operation for methods in result["paths"].values() for operation in methods.values()):
        for parameter in operation["parameters"]:
            # Ids are plain strings in answers, and a typed client must be able to put one in a path as it is.
            if parameter["in"] == "path":
                parameter["schema"] = {"type": "string"}
    for component in result["components"]["schemas"].values():
        for field in component.get("properties", {}).values():
            # A blank is offered beside a pattern with `oneOf`, which would refuse it if the pattern allows it too.
            if {"type": "string", "maxLength": 0} in field.get("oneOf", ()):
                field["anyOf"] = field.pop("oneOf")
    return result
