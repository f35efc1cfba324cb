from typing import Any

from rest_framework import serializers


class RepeatableField(serializers.ListField):
    """An optional filter that may be repeated, as in `?status=waiting&status=playing`. Blank values are ignored."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def to_internal_value(self, data: list[Any]) -> list[Any]:
        # ListField would report errors by position, which means nothing in a query string.
        values = {self.child.run_validation(value) for value in data if value}
        return sorted(values - {None})
