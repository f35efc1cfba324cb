from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from django.utils.translation import get_language
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from .json import Json

Row = TypeVar("Row", bound=Model)


@cache
def _validator(form: type[Serializer[Any]], language: str | None, partial: bool = False) -> Callable[[Any], Json]:
    """Kept, because making a serializer copies all of its fields. It remembers no data, but does its messages."""
    return form(partial=partial).run_validation


class GameView(GenericAPIView[Any]):
    # False where an answer must never be stored for an Idempotency-Key: it follows a password or holds a token.
    replayable = True

    def read(self, form: type[Serializer[Any]], *, partial: bool = False) -> Json:
        """The request's body, validated."""
        return _validator(form, get_language(), partial)(self.request.data)

    def query(self, form: type[Serializer[Any]]) -> Json:
        """The request's query string, validated."""
        return _validator(form, get_language())(self.request.query_params)

    def page(self, rows: QuerySet[Row], show: Callable[[Row], Json]) -> Response:
        """One page of `rows`, which are ordered by integer fields that tell them apart."""
        return self.get_paginated_response([show(row) for row in self.paginate_queryset(rows) or ()])


class PublicView(GameView):
    """Open to anyone. A token, even a stale one, is ignored."""

    authentication_classes = ()
    permission_classes = ()
