"""Steps in the admin that several journeys take."""


def admin_password(server):
    """A site prints it only at its first start."""
    return server.wait_for_output(r"Admin password: (\S+)")[1]


def log_in(page, password):
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Log in").click()
    page.locator("#user-tools").wait_for()


def fill(tab, **fields):
    for name, value in fields.items():
        tab.find(f"[name={name}]").fill(value)


def press_and_confirm(tab, button, answer):
    """Press a button that asks a question, answer it, and wait for the message of success."""
    tab.press(button)
    tab.find("#question").get_by_role("button", name=answer, exact=True).click()
    tab.find(".messagelist .success").wait_for()
