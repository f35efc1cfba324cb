import copy
import json

import pytest

from tests.releases import RELEASES
from tests.support.compatibility import breaking_changes
from tests.support.contract import document


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_client_of_that_release_still_works(release):
    assert breaking_changes(json.loads((release / "openapi.json").read_bytes()), document()) == []


def after(change):
    changed = copy.deepcopy(document())
    change(changed["paths"], changed["components"]["schemas"])
    return breaking_changes(document(), changed)


def login(paths, schemas):
    body = paths["/api/v1/auth/login"]["post"]["requestBody"]["content"]["application/json"]
    return schemas[body["schema"]["$ref"].rpartition("/")[2]]


def buying(paths):
    return paths["/api/v1/boosters"]["post"]


NEW_PARAMETER = {"in": "query", "name": "why", "schema": {"type": "string"}}

BREAKING = {
    "GET /api/v1/wallet is gone": lambda paths, _: paths.pop("/api/v1/wallet"),
    "201 is gone": lambda paths, _: buying(paths)["responses"].pop("201"),
    "another operationId": lambda paths, _: buying(paths).update(operationId="purchase"),
    "lost the code insufficient_coins": lambda paths, _: buying(paths)["responses"]["402"].update(description="`poor`"),
    "no longer admits": lambda paths, _: paths["/api/v1/cards"]["get"].update(security=[{"bearer": []}]),
    "query.why is now required": lambda paths, _: buying(paths)["parameters"].append(
        NEW_PARAMETER | {"required": True}
    ),
    "201.cards[].race is gone": lambda _, schemas: schemas["Card"]["properties"].pop("race"),
    "201.price may be missing": lambda _, schemas: schemas["Booster"]["required"].remove("price"),
    "201.price has another type": lambda _, schemas: schemas["Booster"]["properties"]["price"].update(
        type=["integer", "null"]
    ),
    "201.status has lost a value": lambda _, schemas: schemas["BoosterStatus"]["enum"].remove("sealed"),
    "request.code is now required": lambda *parts: login(*parts)["required"].append("code"),
    "request.password has another maxLength": lambda *parts: login(*parts)["properties"]["password"].update(
        maxLength=9
    ),
}


@pytest.mark.parametrize("complaint", BREAKING)
def test_a_breaking_change_is_caught(complaint):
    assert any(complaint in found for found in after(BREAKING[complaint]))


def test_growth_breaks_nothing():
    def grow(paths, schemas):
        paths["/api/v1/news"] = paths["/api/v1/wallet"]
        buying(paths)["parameters"].append(NEW_PARAMETER)
        schemas["Booster"]["properties"]["foil"] = login(paths, schemas)["properties"]["code"] = {"type": "string"}
        schemas["Booster"]["required"].append("foil")
        schemas["BoosterStatus"]["enum"].append("gifted")
        login(paths, schemas)["properties"]["password"]["maxLength"] = 10_000

    assert after(grow) == []
