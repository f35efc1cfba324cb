from tests.support import factories
from tests.support.audit import faults
from tests.support.providers.paying import connected
from tests.support.providers.stripe import Stripe


def test_what_the_factories_make_is_as_asked_and_passes_the_audit(game):
    host = factories.PlayerFactory()
    factories.PlayerFactory(guest=True)
    factories.PlayerFactory(superuser=True)
    factories.RatingFactory(points=1234)
    factories.RedemptionFactory()
    boosters = [factories.BoosterFactory(opened=opened) for opened in (False, True)]
    with connected(Stripe()) as stripe:
        payments = [factories.PaymentFactory(provider=stripe, paid=paid) for paid in (False, True)]
    matches = [
        factories.InviteFactory(),
        factories.InviteFactory(cancelled=True),
        factories.MatchFactory(host=host, mode="extended", hand=factories.HandFactory(player=host), plies=3),
        factories.MatchFactory(host=host, plies=1, resigned_by=host),
        factories.QueueDuelFactory(finished=True),
        factories.QueuedMatchFactory(),
        factories.BotMatchFactory(),
    ]

    assert [booster.opened_at is None for booster in boosters] == [True, False]
    assert [payment.status for payment in payments] == ["pending", "paid"]
    assert [(match.status, match.ply) for match in matches] == [
        ("waiting", 0),
        ("cancelled", 0),
        ("playing", 3),
        ("finished", 1),
        ("finished", 18),
        ("waiting", 0),
        ("playing", 0),
    ]
    assert faults() == []
