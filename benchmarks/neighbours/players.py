"""The players who must not notice: two who play duels, and one who plays the `easy` bot."""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field

from ..attempts import PATIENCE, Broken
from .client import Client, Json, begin_duel

TURN_SECONDS = 5
PAUSE = 0.03  # seconds before each move, and between two looks at the bot's match


@dataclass
class Timings:
    moves: list[float] = field(default_factory=list)
    bot_answers: list[float] = field(default_factory=list)
    lost_on_time: list[str] = field(default_factory=list)


class Players:
    def __init__(self, port: int) -> None:
        self._pair, self._alone = (Client.guest(port), Client.guest(port)), Client.guest(port)

    @contextmanager
    def playing(self, timings: Timings) -> Iterator[None]:
        """They play throughout the block, and then finish the move that they are waiting for."""
        stop = threading.Event()
        with ThreadPoolExecutor() as threads:
            games = [threads.submit(play, timings, stop) for play in (self._play_duels, self._play_the_bot)]
            try:
                yield
            finally:
                stop.set()
        for game in games:
            game.result()

    def _play_duels(self, timings: Timings, stop: threading.Event) -> None:
        while not stop.is_set():
            match = begin_duel(*self._pair, TURN_SECONDS)
            while match["status"] == "playing" and not stop.wait(PAUSE):
                mover = self._pair[match["turn"]]
                if (match := mover.look(match))["status"] == "playing":
                    began = time.monotonic()
                    match = mover.move(match)
                    timings.moves.append(time.monotonic() - began)
            _leave(self._pair[0], match, timings)

    def _play_the_bot(self, timings: Timings, stop: threading.Event) -> None:
        player, terms = self._alone, {"opponent": "bot", "level": "easy", "turn_seconds": TURN_SECONDS}
        while not stop.is_set():
            match = self._await_bot(player.request("/matches", terms), timings)
            while match["status"] == "playing" and not stop.wait(5 * PAUSE):
                match = self._await_bot(player.move(match), timings)
            _leave(player, match, timings)

    def _await_bot(self, match: Json, timings: Timings) -> Json:
        began, ply = time.monotonic(), match["ply"]
        while match["status"] == "playing" and match["turn"] != match["you"]:
            if time.monotonic() - began > PATIENCE / 2:
                raise Broken("The easy bot never moved")
            time.sleep(PAUSE)
            match = self._alone.look(match)
        if match["ply"] > ply:
            timings.bot_answers.append(time.monotonic() - began)
        return match


def _leave(player: Client, match: Json, timings: Timings) -> None:
    player.resign(match)
    if player.look(match)["result"]["reason"] == "timeout":
        timings.lost_on_time.append(match["id"])
