from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import fetch

TOKEN = "a-token-for-the-scraper"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


class Scrape:
    def __init__(self, content):
        families = text_string_to_metric_families(content.decode())
        self.samples = [sample for family in families for sample in family.samples]

    def __call__(self, name, **labels):
        """The sum of the series that have these labels."""
        series = [sample for sample in self.samples if sample.name == f"morigard_{name}"]
        return sum(sample.value for sample in series if labels.items() <= sample.labels.items())


def scrape(server):
    status, _, content = fetch(f"{server.url}/metrics", headers=BEARER | {"Host": "10.0.0.7:8000"})
    assert status == 200
    return Scrape(content)
