from tests.support.geoza import GeozaTable


def test_a_browser_tells_the_server_its_zone(visit):
    def move(page):
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setTimezoneOverride", {"timezoneId": "America/Los_Angeles"})

    page = visit(GeozaTable().ana, "/", before=move)
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    assert cookies["geoza_zone"] == "America/Los_Angeles"
