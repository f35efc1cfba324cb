"""What a spreadsheet left open, and how it was read."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..card import NAMES, TEXTS, Card
from ..changes import compare
from ..models import label_of
from .columns import sides_in
from .grids import Grid
from .layout import Layout


def notes_on(grid: Grid, layout: Layout, before: list[Card], cards: list[Card], *, replace: bool) -> Iterator[str]:
    known = dict.fromkeys(card.code for card in before)
    if grid.code_page:
        yield _(
            "The file is not in Unicode, and was read as %(encoding)s. "
            "If its text looks wrong, save it as XLSX, or as CSV in UTF-8."
        ) % {"encoding": grid.code_page}
    if layout.sides and not sides_in(heading := layout.headings[layout.places["top"]]):
        yield _(
            "“%(heading)s” was read clockwise: top, right, bottom, left. "
            "For another order, give it in the heading, as in “Values (top, left, right, bottom)”."
        ) % {"heading": heading}
    if replace and "name_ru" not in layout.places:
        yield _("The file has no Russian names, so the English ones are used for both languages.")
    kept = dict.fromkeys(card.code for card in cards if card.code in known)
    if list(kept) != [code for code in known if code in kept]:
        yield _("The cards that stay change their order to the file’s.")
    renamed = [change.card for change in compare(before, cards) if set(change.fields) & set(NAMES)]
    stale = [text for text in TEXTS if text not in layout.places and any(getattr(card, text) for card in renamed)]
    if stale and not replace:
        message = _("The renamed cards keep their old text where the file has no column: %(columns)s.")
        yield message % {"columns": ", ".join(map(label_of, stale))}
