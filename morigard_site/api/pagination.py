from datetime import UTC, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db.models import DateTimeField, Q, QuerySet
from django.utils.translation import gettext as _
from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from collection.core.json import Json

DEFAULT_PAGE_SIZE = 50
MAX_PAGE_SIZE = 100
# A cursor holds a time as the microseconds since the epoch.
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=MAX_PAGE_SIZE, default=DEFAULT_PAGE_SIZE)
    cursor = serializers.RegexField(r"^-?[0-9]{1,18}(_-?[0-9]{1,18})?\Z", required=False)


def _write_cursor(row: object, ordering: list[str]) -> str:
    values = (getattr(row, term.removeprefix("-")) for term in ordering)
    return "_".join(str((each - _EPOCH) // _MICROSECOND if isinstance(each, datetime) else each) for each in values)


def _read_cursor(cursor: str, ordering: list[str], queryset: QuerySet[Any]) -> list[int | datetime]:
    times = [name for name, each in queryset.query.annotations.items() if isinstance(each.output_field, DateTimeField)]
    try:
        return [
            _EPOCH + int(part) * _MICROSECOND if term.removeprefix("-") in times else int(part)
            for term, part in zip(ordering, cursor.split("_"), strict=True)
        ]
    except (ValueError, OverflowError):
        raise serializers.ValidationError({"cursor": [_("This cursor belongs to another list.")]}) from None


def _after(ordering: list[str], values: list[int | datetime]) -> Q:
    """The rows that come after the one with these values."""
    field, beyond = ordering[0].removeprefix("-"), "lt" if ordering[0].startswith("-") else "gt"
    past = Q(**{f"{field}__{beyond}": values[0]})
    if len(ordering) == 1:
        return past
    # The first condition alone lets the database start from the right place in an index.
    return Q(**{f"{field}__{beyond}e": values[0]}) & (past | _after(ordering[1:], values[1:]))


def _public_url_of(request: Request) -> str:
    """A proxy may leave the port out of `Host`, so that header is used only if the operator has given no address."""
    if settings.PUBLIC_URL_IS_GIVEN:
        return settings.PUBLIC_URL + request.get_full_path()
    return request.build_absolute_uri()


class CursorPagination(BasePagination):
    """Pages through rows ordered by one or two values that tell them apart, at the same cost for any page.

    Each is an integer or an annotated time. DRF's own class lets a made-up cursor reach the database unchecked.
    """

    next_url: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: APIView | None = None) -> list[Any]:
        query = PageQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        limit, cursor = query.validated_data["limit"], query.validated_data.get("cursor")
        ordering = [str(term) for term in queryset.query.order_by]
        if cursor is not None:
            queryset = queryset.filter(_after(ordering, _read_cursor(cursor, ordering, queryset)))
        rows = list(queryset[: limit + 1])
        if len(rows) > limit:
            last = _write_cursor(rows[limit - 1], ordering)
            self.next_url = replace_query_param(_public_url_of(request), "cursor", last)
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next_url})

    def get_paginated_response_schema(self, schema: Json) -> Json:
        next_url = {"type": ["string", "null"], "example": None, "description": "The next page's URL."}
        return {"type": "object", "required": ["results", "next"], "properties": {"results": schema, "next": next_url}}

    def get_schema_operation_parameters(self, view: APIView) -> list[Json]:
        limit = {"type": "integer", "minimum": 1, "maximum": MAX_PAGE_SIZE, "default": DEFAULT_PAGE_SIZE}
        return [
            {"name": "limit", "in": "query", "schema": limit, "description": "Results on a page."},
            {"name": "cursor", "in": "query", "schema": {"type": "string"}, "description": "As given in `next`."},
        ]
