"""What staff cannot undo asks first.

A view that has a question does nothing, and renders its page again with `question` in the context. The page shows it in
a dialog. Its button sends the same fields once more, with the answer; files are not sent again.
"""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import HttpRequest

DRASTIC_FACTOR = 5


class Question(NamedTuple):
    title: str  # the answer quotes it, so it must hold no figure that changes by itself
    effects: Sequence[str]  # sentences that say what will happen, and to how much
    button: str


def unanswered(request: HttpRequest, *questions: Question | None) -> Question | None:
    """The first of these that the POST has not said yes to."""
    confirmed = request.POST.getlist("confirmed")
    return next((question for question in questions if question and question.title not in confirmed), None)


def is_drastic(old: int, new: int) -> bool:
    """Whether a change of a figure looks like a slipped digit. One to or from zero always does."""
    return old != new and max(old, new) >= DRASTIC_FACTOR * min(old, new)
