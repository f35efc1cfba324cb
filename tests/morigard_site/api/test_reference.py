import io
import re

import pytest
from django import test
from django.core.management import call_command

from tests.support.contract import document, faults, operations


def test_the_document_is_valid_and_has_no_warnings():
    printed = io.StringIO()

    call_command("spectacular", "--validate", "--fail-on-warn", stdout=printed)

    assert "buy_booster" in printed.getvalue()


@pytest.mark.parametrize(
    "operation", [pytest.param(operation, id=operation["operationId"]) for _, _, operation in operations()]
)
def test_every_body_has_examples_that_fit_its_schema(operation):
    assert operation["summary"]
    for message in [operation.get("requestBody", {}), *operation["responses"].values()]:
        for body in message.get("content", {}).values():
            assert body["examples"]
            for example in body["examples"].values():
                assert faults(example["value"], body["schema"]) == []


@pytest.mark.parametrize("nonce", ["", "k3Xw", None])
def test_the_document_allows_the_nonces_that_the_server_does(nonce):
    assert faults({"nonce": nonce}, {"$ref": "#/components/schemas/Opening"}) == []


def test_an_id_goes_into_a_path_as_the_plain_string_that_it_came_as():
    parameters = [each for _, _, operation in operations() for each in operation["parameters"] if each["in"] == "path"]

    assert parameters
    assert all(each["schema"] == {"type": "string"} for each in parameters)


def test_the_reference_is_served_with_nothing_from_other_hosts():
    browser = test.Client()
    page = browser.get("/api/docs").content.decode()

    assert browser.get("/api/schema").json() == document()
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert assets
    assert all(asset.startswith("/") and browser.get(asset).status_code == 200 for asset in assets)
