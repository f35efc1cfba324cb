import pytest

from matches.engine.deal import deal_match
from tests.support.vectors import draw_vectors, stream_of


@pytest.mark.parametrize("vector", draw_vectors("match"))
def test_the_vectors_are_reproduced(vector):
    proof = vector["proof"]
    own = ["a", "b", "c", "d", "e"]

    deal = deal_match(
        stream_of(proof), proof["deck"], [own if flag else None for flag in proof["chosen"]], vector["games"]
    )

    assert deal.first == vector["first"]
    assert deal.hands == [[hand or own for hand in hands] for hands in vector["deals"]]
