from tests.support.integrations import Receiver
from tests.support.sites import wait_for


def test_an_operators_server_signs_in_credits_and_is_told_across_a_restart(site):
    server = site.serve()
    with Receiver() as receiver:
        receiver.status = 503
        shop = server.client(site.succeed("server-key", "create", "shop").splitlines()[-1])
        session = shop.post("/operator/sessions", {"external_id": "user-1"}).ok
        receipt = {"player": session["player"]["id"], "coins": 500, "reference": "receipt-1", "reason": "A pack"}
        assert shop.post("/operator/grants", receipt).ok == {"balance": 800}
        secret = site.succeed("webhook", "add", receiver.url).splitlines()[-1]

        booster = server.client(session["token"]).open_booster()
        server.wait_for_output("Webhook 1 is failing: 503")
        server.kill()
        receiver.status, refused = 200, len(receiver.calls)
        restarted = site.serve()
        wait_for(lambda: len(receiver.calls) > refused)

    assert receiver.events(secret)[-1] == ("booster.opened", {"booster": booster["id"], "player": receipt["player"]})
    assert len({call.headers["webhook-id"] for call in receiver.calls}) == 1
    assert restarted.client(shop.token).post("/operator/grants", receipt).ok == {"balance": 700}
    assert shop.token[12:] not in server.output + restarted.output
