"""A large site, and everything that an operator, staff or a leaving player would do to it."""

import json
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection

from ..clones import PASSWORD
from ..servers import Sandbox, call
from .costs import Cost, FailureError, cost_of_command, cost_of_request, cpu_of, peak_of
from .pages import Pages

SWEEPS = "from benchmarks.inside import time_sweeps; time_sweeps()"
FILL_IN = "from benchmarks.inside import fill_in_dashboard; fill_in_dashboard()"
KEPT_BYTES = 2**20


class Site:
    """It uses Redis and has no worker, so that nothing runs in the background while it is measured."""

    def __init__(self, sandbox: Sandbox, database: str, players: int, duels: int) -> None:
        self._sandbox, self._redis = sandbox, sandbox.start_redis()
        self._postgres = sandbox.start_postgres() if database == "postgresql" else None
        self._env = self._new_site("site")
        if players:
            self._token = call(self._env, "population.populate", players)["tokens"][0]
        else:
            self._token = call(self._env, "population.add_veteran", duels)
        self._staff = {"Cookie": call(self._env, "inside.sign_in_staff")}

    def _new_site(self, name: str) -> dict[str, str]:
        if self._postgres:
            return self._sandbox.scaled_site(name, self._redis)
        return self._sandbox.site(name, REDIS_URL=f"redis://127.0.0.1:{self._redis.port}")

    def costs(self, skipped: list[str]) -> Iterator[tuple[str, Cost]]:
        fill_in = ("shell", "--no-imports", "--command", FILL_IN)
        yield "Filling in the dashboard", cost_of_command(self._env, self._postgres, *fill_in)
        before = cpu_of(self._postgres)
        self._server = self._sandbox.serve(self._env)
        yield "`serve`, until ready", Cost(cpu_of(self._server, self._postgres) - before, peak_of(self._server))
        player = {"Authorization": f"Bearer {self._token}"}
        self._request("/api/v1/matches", player)
        rival = next(
            seat["player"]["id"]
            for match in json.loads(self._text)["results"]
            for number, seat in enumerate(match["seats"])
            if seat["player"] and number != match["you"]
        )
        yield from self._admin_pages(rival)
        yield "The first `/metrics`", self._request("/metrics", self._staff)
        yield "The next `/metrics`", self._request("/metrics", self._staff)
        yield "`GET /me/export`", self._request("/api/v1/me/export", player)
        yield "`DELETE /me`", self._request("/api/v1/me", player, "DELETE", json.dumps({"password": PASSWORD}))
        self._server.kill()
        for name, (env, *arguments) in self._commands(rival).items():
            if name.split()[0] not in skipped:
                if name == "catalog import":
                    self._rename_a_card()
                yield f"`{name}`", cost_of_command(env, self._postgres, *arguments)

    def _commands(self, player_id: str) -> dict[str, tuple]:
        """All but `solve` and `verify`, which use no database. The audit comes after both erasures."""
        env, backup, sheet = self._env, self._sandbox.folder / "site.backup", self._sandbox.folder / "cards.csv"
        return {
            "player rename": (env, "player", "rename", player_id, "wanderer"),
            "player ban": (env, "player", "ban", player_id, "--reason", "Stalling", "--days", 1),
            "player unban": (env, "player", "unban", player_id),
            "player erase": (env, "player", "erase", player_id),
            "worker (41 passes of its sweeps)": (env, "shell", "--no-imports", "--command", SWEEPS),
            "migrate": (env, "migrate"),
            "economy": (env, "economy", "--booster-price", 90),
            "announce": (env, "announce", "--title", "A gift", "--coins", 10),
            "server-key create": (env, "server-key", "create", "store"),
            "webhook list": (env, "webhook", "list"),
            "catalog add-set": (env, "catalog", "add-set", "frost", "--name-ru", "Иней"),
            "catalog export": (env, "catalog", "export", sheet),
            "catalog import": (env, "catalog", "import", sheet),
            "catalog publish": (env, "catalog", "publish"),
            "catalog rollback": (env, "catalog", "rollback"),
            "balance": (env, "balance", "--duels", 300),
            "backup": (env, "backup", backup),
            "restore": (self._new_site("restored"), "restore", backup),
            "audit": (env, "audit"),
        }

    def _rename_a_card(self) -> None:
        """Edit the exported sheet, so that there is something to import, publish and roll back."""
        sheet = self._sandbox.folder / "cards.csv"
        sheet.write_bytes(sheet.read_bytes().replace(b"Nun", b"Abbess", 1))

    def _admin_pages(self, player_id: str) -> Iterator[tuple[str, Cost]]:
        pages = Pages("/admin/", f"/admin/accounts/player/{player_id}/")
        for kind, address in pages:
            yield f"`{kind}`", self._request(address, self._staff)
            pages.follow(address, self._text)

    def _request(self, address: str, headers: dict[str, str], method: str = "GET", body: str | None = None) -> Cost:
        """Keeps the start of the answer in `_text`."""

        def send() -> None:
            with closing(HTTPConnection("127.0.0.1", self._server.port, timeout=900)) as connection:
                connection.request(method, address, body, {"Content-Type": "application/json", **headers})
                answer = connection.getresponse()
                self._text = answer.read(KEPT_BYTES).decode(errors="replace")
                while answer.read(KEPT_BYTES):
                    pass
            location = answer.getheader("Location", "")
            if answer.status >= 400 or "/login/" in location:
                log = self._server.log.read_text()[-2000:]
                raise FailureError(f"{method} {address} answered {answer.status} {location}\n{log}")
            if location:
                self._text = f'<a href="{location}">'

        return cost_of_request(self._server, self._postgres, send)
