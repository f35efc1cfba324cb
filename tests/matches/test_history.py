import pytest

from tests.support.factories import MatchFactory, QueueDuelFactory
from tests.support.playing import view


@pytest.fixture
def finished(ivan, maria):
    return view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player))


def test_the_history_can_be_filtered(ivan, maria, finished):
    won = MatchFactory(host=ivan.player, guest=maria.player, mode="extended", resigned_by=maria.player)
    running = MatchFactory(host=ivan.player, guest=maria.player)

    def found(query):
        return [match["id"] for match in ivan.everything(f"/matches?limit=1&{query}")]

    assert found("") == [str(running.pk), str(won.pk), finished["id"]]
    assert found("status=playing") == [str(running.pk)]
    assert found("outcome=win") == found("mode=extended") == found("status=finished&rated=false") == [str(won.pk)]
    assert (
        found("outcome=loss")
        == found("rated=true")
        == found("opponent=queue")
        == found("format=duel")
        == [finished["id"]]
    )
    assert ivan.get("/matches?outcome=victory").code == "invalid"
