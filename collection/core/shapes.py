from typing import Any

from rest_framework import serializers


class Shape(serializers.Serializer[Any]):
    """The fields of a request or an answer.

    Requests are validated by their shape. Answers are built as plain dictionaries, which is
    several times cheaper; their shapes feed the API reference, and the tests hold each answer to it.
    """
