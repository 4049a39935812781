"""The API's own page works with nothing from another host, under the site's CSP."""

from playwright.sync_api import expect

from tests.blackjack.seats import stack_on_site


def try_out(page, name, code=None):
    """Sends a Blackjack route's example as the page fills it in."""
    operation = page.locator(f"#operations-Blackjack-{name}")
    operation.locator(".opblock-summary-control").click()
    operation.get_by_role("button", name="Try it out").click()
    if code:
        operation.get_by_placeholder("code").fill(code)
    with page.expect_response("**/api/v1/blackjack/**") as reply:
        operation.get_by_role("button", name="Execute").click()
    expect(operation.locator(".live-responses-table")).to_contain_text('"type": "snapshot"')
    return reply.value.json()


def test_a_call_can_be_tried_from_the_page(site, new_player, visit):
    page = visit(site, new_player())
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    code = try_out(page, "StartGame")["code"]
    stack_on_site(site, code, "T2", dealer="97")
    assert try_out(page, "StartPlayer", code)["game"]["phase"] == "playing"
    page.get_by_role("button", name="Authorize").first.click()
    expect(page.get_by_text("Available authorizations")).to_be_visible()
    assert [url for url in requested if not url.startswith((site.url, "blob:", "data:"))] == []
