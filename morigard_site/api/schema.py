"""Adds to each operation of the API reference what the project, not the view, is responsible for."""

from collections import defaultdict
from copy import copy
from http import HTTPStatus
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiExample, OpenApiParameter, OpenApiResponse
from rest_framework import exceptions, serializers
from rest_framework.exceptions import APIException

from collection.accounts.tokens import Banned, BearerAuthentication
from collection.core.refusals import Unavailable

from .idempotency import IdempotencyKeyReused, is_replayable
from .models import MAX_KEY_LENGTH
from .problems import PROBLEM_TYPE, TooLarge, problem_of
from .rates.meter import RateLimited
from .rates.table import limits_on

_LANGUAGE = OpenApiParameter("Accept-Language", str, "header", description="`ru` or `en`, the default.")
_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": MAX_KEY_LENGTH},
    "header",
    description="Makes a retry safe. Use a new random key for each request, and the same one to retry it.",
)
_REPLAYED = OpenApiParameter(
    "Idempotent-Replayed", str, "header", description="`true` on an answer given before.", response=[200, 201]
)
_RETRY_AFTER = OpenApiParameter("Retry-After", int, "header", description="Seconds to wait.", response=[429, 503])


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
    cards = serializers.ListField(
        child=serializers.CharField(), required=False, help_text="With `card_not_selectable`: their codes."
    )
    balance = serializers.IntegerField(required=False, help_text="With `insufficient_coins`: what you have.")
    needed = serializers.IntegerField(required=False, help_text="With `insufficient_coins`: what it costs.")
    price = serializers.IntegerField(required=False, help_text="With `price_changed`: today's price.")
    ply = serializers.IntegerField(required=False, help_text="With `stale_ply`: the match's current one.")
    match = serializers.CharField(
        required=False, help_text="With `own_match` or `seat_taken`, if you are in that match: its id."
    )
    limit = serializers.IntegerField(required=False, help_text="With a code about a limit: that limit.")
    rule = serializers.CharField(required=False, help_text="With `rate_limited`: the name of the limit.")
    period = serializers.IntegerField(required=False, help_text="With `rate_limited`: the seconds that it is for.")
    retry_after = serializers.IntegerField(required=False, help_text="With `rate_limited`: the seconds to wait.")


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class GameSchema(AutoSchema):
    """A handler's docstring gives the summary in its first line, and the description below it."""

    @property
    def _handler(self) -> Any:
        return getattr(self.view, self.method.lower())

    @property
    def _takes_key(self) -> bool:
        return self.method == "POST" and is_replayable(type(self.view))

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0]

    def get_description(self) -> str:  # type: ignore[override]
        return super().get_description().partition("\n")[2].strip()

    def get_override_parameters(self) -> list[Any]:
        return [_LANGUAGE, _RETRY_AFTER, *([_KEY, _REPLAYED] if self._takes_key else [])]

    def get_auth(self) -> list[Any]:
        """An empty requirement says that the token may be left out."""
        ways = super().get_auth()
        return [*ways, {}] if ways and not self.view.permission_classes else ways

    def _resolve_path_parameters(self, variables: Any) -> Any:
        """Ids are plain strings in answers, and a typed client must be able to pass one on as it is."""
        parameters = super()._resolve_path_parameters(variables)  # type: ignore[no-untyped-call]
        return [parameter | {"schema": {"type": "string"}} for parameter in parameters]

    def _get_request_body(self, direction: Any = "request") -> Any:
        schema = self
        if self.method == "DELETE" and self.get_request_serializer() is not None:
            # drf-spectacular describes no body for a DELETE.
            schema = copy(self)
            schema.method = "POST"
        return AutoSchema._get_request_body(schema, direction)

    def get_request_serializer(self) -> Any:
        """None, unless the handler declares one."""
        return None

    def _get_response_bodies(self, direction: Any = "response") -> dict[str, Any]:
        responses = super()._get_response_bodies(direction)
        by_status: defaultdict[int, dict[str, Any]] = defaultdict(dict)
        for refusal in self._refusals():
            problem = problem_of(refusal)
            by_status[refusal.status_code][problem["code"]] = problem
        for status, problems in sorted(by_status.items()):
            response = OpenApiResponse(
                ProblemSerializer,
                description=f"{HTTPStatus(status).phrase}: " + ", ".join(f"`{code}`" for code in problems),
                examples=[OpenApiExample(code, problem, media_type=PROBLEM_TYPE) for code, problem in problems.items()],
            )
            responses[str(status)] = self._get_response_for_code(response, str(status), [PROBLEM_TYPE], direction)  # type: ignore[no-untyped-call]
        return responses

    def _map_serializer_field(self, field: Any, direction: Any, bypass_extensions: bool = False) -> Any:
        schema = super()._map_serializer_field(field, direction, bypass_extensions)  # type: ignore[no-untyped-call]
        # drf-spectacular forgets that a list's nested objects may be null, as a board's sectors are.
        if (
            isinstance(field, serializers.ListField)
            and isinstance(field.child, serializers.Serializer)
            and field.child.allow_null
        ):
            schema["items"] = {"oneOf": [schema["items"], {"type": "null"}]}
        return schema

    def _insert_field_validators(self, field: Any, schema: Any) -> None:
        super()._insert_field_validators(field, schema)  # type: ignore[no-untyped-call]
        # drf-spectacular offers a blank beside a pattern with `oneOf`, which refuses it if the pattern allows it too.
        if isinstance(field, serializers.CharField) and "oneOf" in schema:
            schema["anyOf"] = schema.pop("oneOf")

    def _is_list_view(self, serializer: Any = None) -> bool:
        return serializer is not ProblemSerializer and super()._is_list_view(serializer)

    def _refusals(self) -> list[APIException]:
        refusals = [refusal() for refusal in getattr(self._handler, "refusals", ())]
        refusals += [
            exceptions.ParseError(),
            exceptions.ValidationError({"field": ["What is wrong with it."]}),
        ]
        refusals += [TooLarge(), Unavailable()]
        if self.view.authentication_classes:
            refusals += [exceptions.NotAuthenticated(), Banned()]
        if "{" in self.path:
            refusals.append(exceptions.NotFound())
        if limits := limits_on(self.method, self.path, with_token=bool(self.view.authentication_classes)):
            refusals.insert(0, RateLimited(limits[-1], wait=42))
        if self._takes_key:
            refusals.append(IdempotencyKeyReused())
        return refusals
