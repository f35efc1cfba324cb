from typing import Any

from rest_framework import serializers
from rest_framework.pagination import BasePagination
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

DEFAULT_PAGE = 50
LARGEST_PAGE = 100


class PageQuery(serializers.Serializer[Any]):
    limit = serializers.IntegerField(min_value=1, max_value=LARGEST_PAGE, default=DEFAULT_PAGE)
    cursor = serializers.IntegerField(min_value=0, max_value=2**63 - 1, required=False)


class CursorPagination(BasePagination):
    """Pages through rows ordered by one unique integer. A page costs the same however deep it lies.

    DRF's own class lets a made-up cursor reach the database unchecked.
    """

    next_url: str | None = None

    def paginate_queryset(self, queryset: Any, request: Request, view: APIView | None = None) -> list[Any]:
        query = PageQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        limit, cursor = query.validated_data["limit"], query.validated_data.get("cursor")
        (ordering,) = map(str, queryset.query.order_by)
        field = ordering.removeprefix("-")
        if cursor is not None:
            queryset = queryset.filter(**{f"{field}__{'gt' if field == ordering else 'lt'}": cursor})
        rows = list(queryset[: limit + 1])
        if len(rows) > limit:
            here = request.build_absolute_uri()
            self.next_url = replace_query_param(here, "cursor", getattr(rows[limit - 1], field))
        return rows[:limit]

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.next_url})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        next_url = {
            "type": ["string", "null"],
            "example": None,
            "description": "The next page's URL.",
        }
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {"results": schema, "next": next_url},
        }

    def get_schema_operation_parameters(self, view: APIView) -> list[dict[str, Any]]:
        limit = {"type": "integer", "minimum": 1, "maximum": LARGEST_PAGE, "default": DEFAULT_PAGE}
        return [
            {"name": "limit", "in": "query", "schema": limit, "description": "Results on a page."},
            {
                "name": "cursor",
                "in": "query",
                "schema": {"type": "string"},
                "description": "As given in `next`.",
            },
        ]
