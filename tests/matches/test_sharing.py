import pytest

from matches.verify import verify_match
from tests.support.factories import QueueDuelFactory
from tests.support.playing import view


@pytest.fixture
def finished(ivan, maria):
    return view(ivan, QueueDuelFactory(host=ivan.player, guest=maria.player, resigned_by=ivan.player))


def test_anyone_with_the_link_sees_the_replay_and_its_proof_until_it_is_withdrawn(ivan, maria, stranger, finished):
    link = ivan.post(f"/matches/{finished['id']}/share").ok

    replay = stranger.get(f"/replays/{link['code']}").ok

    assert link["code"] in link["url"]
    assert maria.post(f"/matches/{finished['id']}/share").ok == link
    assert replay == finished | {"you": None, "reward": None, "unpaid_reason": None}
    assert len(verify_match(replay)) == 2
    assert stranger.get(f"/replays/{finished['id']}").code == "not_found"

    maria.delete(f"/matches/{finished['id']}/share")

    assert stranger.get(f"/replays/{link['code']}").code == "not_found"
