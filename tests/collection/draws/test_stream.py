import hashlib
import hmac

from collection.draws.stream import Contribution, Stream


def test_words_that_would_favour_small_results_are_read_again():
    # With this bound about half of all words are refused; the vectors' small bounds never refuse one.
    bound = 2**31 + 1
    key = hashlib.sha256(bytes(32) + hashlib.sha256(b"n").digest()).digest()
    raw = b"".join(hmac.digest(key, b"morigard/1/match/%d" % index, "sha256") for index in range(12))
    words = [int.from_bytes(raw[at : at + 4], "big") for at in range(0, len(raw), 4)]
    fair = [word for word in words if word < bound]
    stream = Stream("match", [Contribution("00" * 32, "n")])

    assert len(fair) < len(words)
    assert [stream.below(bound) for _ in fair] == fair
