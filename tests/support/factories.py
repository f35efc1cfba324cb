import factory
from django.db import transaction

from collection.accounts.models import Player
from collection.draws.actions import commit_to_secret
from collection.wallet.actions import post_entry
from collection.wallet.models import Reason, Wallet

PASSWORD = "nine sectors, one lot"


class PlayerFactory(factory.django.DjangoModelFactory):
    """A registered player, with 300 coins unless `coins` says otherwise."""

    class Meta:
        model = Player
        skip_postgeneration_save = True

    username = factory.Sequence("player{}".format)
    password = factory.django.Password(PASSWORD)

    @factory.post_generation
    def coins(player, create, coins):  # noqa: N805
        with transaction.atomic():
            Wallet.objects.create(player=player)
            commit_to_secret(player)
            post_entry(player, 300 if coins is None else coins, Reason.WELCOME, player.pk)
