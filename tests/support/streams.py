import http.client
import json
from urllib.parse import urlsplit


class EventStream:
    """`GET /events` on a real server."""

    def __init__(self, client, query=""):
        self._connection = http.client.HTTPConnection(urlsplit(client.url).netloc, timeout=60)
        self._connection.request("GET", f"/api/v1/events{query}", headers={"Authorization": f"Bearer {client.token}"})
        self.response = self._connection.getresponse()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.close()

    def close(self):
        self.response.close()
        self._connection.close()

    def blocks(self):
        """Each event or comment as its lines, until the server ends the stream."""
        lines = []
        while line := self.response.readline().decode():
            if line.strip():
                lines.append(line.strip())
            else:
                yield lines
                lines = []

    def events(self, topic="match"):
        heartbeats = 0
        for lines in self.blocks():
            if lines[0] == f"event: {topic}":
                yield json.loads(lines[1].removeprefix("data: "))
            else:
                heartbeats += 1
                assert heartbeats < 8, "waited in vain"

    def wait_for(self, match):
        """Read on until this version of the match has been told."""
        assert any(event["id"] == match["id"] and event["version"] >= match["version"] for event in self.events())
