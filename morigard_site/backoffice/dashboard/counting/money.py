"""Money and coins, on the day that the site learned of them. So a late refund changes no earlier day."""

from collections import Counter

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, Sum, Value, When
from django.utils import timezone

from boosters.payments.models import Step
from collection.accounts.models import Player
from collection.wallet.models import BY_OPERATOR, Entry, Wallet

from ..models import Counts, DailyTotal
from .days import ONE_DAY, Day, players, staff

# Two more ways for coins to come and go, which are counted as if they were reasons of the ledger.
ERASED, OPERATOR = "erased", "operator"


def count_revenue(day: Day) -> Counts:
    """By pack and currency. A payment's first money is what it brought, and the rest is refunds and disputes."""
    with_money = Step.objects.exclude(money=0)
    later = Q(Exists(with_money.filter(payment=OuterRef("payment"), pk__lt=OuterRef("pk"))))
    steps = with_money.filter(day.has("created_at"), payment__test=False).exclude(payment__player__in=staff())
    sums = {
        "payments": Count("pk", filter=~later),
        "received": Sum("money", filter=~later, default=0),
        "returned": -Sum("money", filter=later, default=0),
    }
    rows = steps.values_list("payment__pack", "payment__received_currency").annotate(**sums)
    return Counter(
        {
            (pack, currency, name): amount
            for pack, currency, *amounts in rows
            for name, amount in zip(sums, amounts, strict=True)
        }
    )


def count_coins(day: Day) -> Counts:
    """By the ledger's reason and by direction."""
    from_test = Exists(Step.objects.filter(entry=OuterRef("pk"), payment__test=True))
    entries = Entry.objects.filter(day.has("created_at"), ~from_test).exclude(player__in=staff())
    gained, lost = (Sum("amount", filter=sign, default=0) for sign in (Q(amount__gt=0), Q(amount__lt=0)))
    counts: Counts = Counter({(ERASED, "out"): _left_with_erased_players(day)})
    kind = Case(When(BY_OPERATOR, then=Value(OPERATOR)), default=F("reason"))
    for reason, coins_in, coins_out in entries.values_list(kind).annotate(gained=gained, lost=lost):
        counts[reason, "in"], counts[reason, "out"] = coins_in, -coins_out
    return counts


def count_coins_held(day: Day) -> Counts:
    """At the day's end, by the players who had not been erased by then."""
    if day.end + ONE_DAY > timezone.now():
        holders = Q(player__is_staff=False) & ~Q(player__erased_at__lt=day.end)
        now = Wallet.objects.filter(holders).aggregate(coins=Sum("balance", default=0))["coins"]
        return Counter({(): now - _sum(Entry.objects.filter(holders, created_at__gte=day.end))})
    # Working back from the balances would read the whole ledger for each day that is filled in.
    before = DailyTotal.objects.filter(topic=DailyTotal.Topic.HELD, release=0, day=day.date - ONE_DAY).first()
    entries = Entry.objects.filter(day.has("created_at"), player__is_staff=False)
    change = _sum(entries.exclude(player__erased_at__lt=day.start)) - _left_with_erased_players(day)
    return Counter({(): (before.counts[()] if before else 0) + change})


def _left_with_erased_players(day: Day) -> int:
    erased: QuerySet[Player] = players().filter(day.has("erased_at"))
    return _sum(Entry.objects.filter(player__in=erased, created_at__lt=day.end))


def _sum(entries: QuerySet[Entry]) -> int:
    return int(entries.aggregate(coins=Sum("amount", default=0))["coins"])
