"""Rows that ask for what the draft cannot do: a card that it cannot add, or a change that the first sale forbids."""

from dataclasses import dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from ..card import Card, Race, Tier
from ..draft import Draft
from ..invariants import frozen_fields, too_late_to_replace
from ..wording import MAX_LISTED, some_of
from .problems import Problems
from .rows import Fields, naming_column


@dataclass
class BarredRows:
    draft: Draft
    rows: dict[int, Fields]  # by number
    unknown: list[int]  # the rows of cards that the draft does not have and cannot get
    problems: Problems

    def check_frozen(self, cards: list[Card], numbers: dict[str, int]) -> None:
        """`numbers` are those of the rows, by code."""
        forbidden = self.draft.forbidden(cards)
        self.unknown += [numbers[change.card.code] for change in forbidden if not change.before]
        if len(self.unknown) > MAX_LISTED:
            return  # it is another catalog, and one message says so
        for change in forbidden:
            if change.before and change.after:
                labels = {"race": Race(change.before.race).label, "tier": Tier(change.before.tier).label}
                message = _(
                    "A booster has been sold, so this must stay “%(value)s”. "
                    "Write the card over one of the race and tier that you need instead."
                )
                for column in frozen_fields(change):
                    self.problems.note(numbers[change.card.code], column, message % {"value": labels[column]})
        missing = [change.card for change in forbidden if change.card.code not in numbers]
        # A card that seems to be missing may be one of the unknown ones, under a new name.
        if missing and not self.unknown:
            message = _(
                "A booster has been sold and players may own these cards, so the file must keep them: %(cards)s."
            )
            has_codes = any(fields.get("code") for fields in self.rows.values())
            names = [card.code if has_codes else card.name(get_language()) for card in missing]
            self.problems.note_general(message % {"cards": some_of(names)})

    def note_unknown(self, how_to_add: str) -> None:
        """One message for all the unknown cards, with the way out."""
        if not self.unknown:
            return
        rows = {number: self.rows[number] for number in sorted(self.unknown)}
        columns = {number: "code" if fields.get("code") else naming_column(fields) for number, fields in rows.items()}
        advice = self._advice(how_to_add, by_name=set(columns.values()) != {"code"})
        if len(rows) == 1:
            ((number, column),) = columns.items()
            message = _("The draft has no card “%(card)s”.") % {"card": rows[number][column]}
            self.problems.note(number, column, f"{message} {advice}".strip())
        else:
            cards = [
                _("“%(card)s” (row %(row)d)") % {"card": rows[number][column], "row": number}
                for number, column in columns.items()
            ]
            message = _("The draft does not have these cards: %(cards)s.") % {"cards": some_of(cards)}
            self.problems.note_general(f"{message} {advice}".strip())

    def _advice(self, how_to_add: str, *, by_name: bool) -> str:
        rename = _("To rename a card, give its code in a “code” column. An export has every card’s code.")
        if not self.draft.frozen:
            return f"{how_to_add} {rename}".strip() if by_name else how_to_add
        if len(self.unknown) > MAX_LISTED:
            return too_late_to_replace(self.draft.set_code)
        if by_name:
            return _("A booster has been sold, so no card can be added.") + " " + rename
        return _(
            "A booster has been sold, so no code can be added or changed. "
            "Give an existing card a new name, picture and values instead."
        )
