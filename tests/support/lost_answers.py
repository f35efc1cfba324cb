"""A connection that carries a tab's requests to the server, and loses the answers."""

NO_ANSWER = "The server is not answering."
# The game retries by itself, with pauses of a few seconds in all.
SHORTEN_PAUSES = """() => {
  const later = (window.realTimeout ??= setTimeout);
  window.setTimeout = (callback, ms, ...rest) => later(callback, ms < 3000 ? ms / 20 : ms, ...rest);
}"""


def lose_answers(tab, act, until=NO_ANSWER):
    """Every write that `act` causes reaches the server, and no answer to one comes back."""
    lost = []

    def lose(route):
        if route.request.method == "GET":
            return route.fallback()
        lost.append(route.fetch().status)
        return route.abort()

    tab.expected_failures.append("ERR_FAILED")
    tab.page.evaluate(SHORTEN_PAUSES)
    tab.page.route("**/api/v1/**", lose)
    act()
    tab.sees(until)
    tab.page.unroute_all(behavior="wait")
    assert lost[0] < 300
