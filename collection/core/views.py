from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.throttling import BaseThrottle

from .json import Json

Row = TypeVar("Row", bound=Model)


class GameView(GenericAPIView[Any]):
    def validated_body(self, serializer_class: type[Serializer[Any]], *, partial: bool = False) -> Json:
        return self._validate(serializer_class, self.request.data, partial=partial)

    def validated_query(self, serializer_class: type[Serializer[Any]]) -> Json:
        return self._validate(serializer_class, self.request.query_params)

    def _validate(self, serializer_class: type[Serializer[Any]], data: Any, *, partial: bool = False) -> Json:
        serializer = serializer_class(data=data, partial=partial, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)

    def paginated(self, rows: QuerySet[Row], show: Callable[[Row], Json]) -> Response:
        """One page of `rows`, which must be ordered by integers or times that are unique together."""
        return self.get_paginated_response([show(row) for row in self.paginate_queryset(rows) or ()])


class PublicView(GameView):
    """Open to anyone. A token, even a stale one, is ignored."""

    authentication_classes = ()
    permission_classes = ()
    throttle_classes: Sequence[type[BaseThrottle]] = ()
