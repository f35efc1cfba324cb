import json
from pathlib import Path

from collection.draws.stream import Contribution, Stream


def draw_vectors(kind):
    lines = (Path(__file__).parents[1] / "vectors" / "draws.jsonl").read_text().splitlines()
    return [vector for vector in map(json.loads, lines) if vector["proof"]["kind"] == kind]


def stream_of(proof):
    return Stream(proof["kind"], [Contribution(given["secret"], given["nonce"]) for given in proof["contributions"]])
