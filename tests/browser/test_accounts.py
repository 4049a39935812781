"""Accounts, invitations and friends in Chromium, against Daphne and a real mail server."""

import re
import time
from urllib.parse import urlsplit

from allauth.mfa.totp.internal import auth as totp
from playwright.sync_api import expect

from tests.browser.doudizhu_table import hand
from tests.harness.browsers import PHONE, overflows_in_large_text, serious_violations

PASSWORD = "a long password"
NARROW = {"viewport": {"width": 320, "height": 568}}
NOTE_PONG = """
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    if (!String(url).endsWith("/ws/site/")) return;
    this.addEventListener("open", () => this.send('{"type": "ping"}'));
    this.addEventListener("message", () => (document.documentElement.dataset.listening = ""));
  }
};
"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def log_in(page, name):
    page.get_by_label("Name or email").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Log in").click()


def open_room(site, player):
    return site.api(player, "POST", "rooms", {"game": "doudizhu"}).json()["code"]


def go_and_listen(page, path):
    """Opens a page, and waits until its socket would bring it news."""
    page.context.add_init_script(NOTE_PONG)
    page.goto(path)
    expect(page.locator("html")).to_have_attribute("data-listening", "")


def open_panel(page, code):
    go_and_listen(page, f"/rooms/{code}/")
    page.locator(".bar").get_by_role("button", name="Invite").click()
    return page.get_by_label("Invitation link").input_value()


def first_link(message):
    return re.search(r"http\S+", message.get_body("plain").get_content())[0]


def assert_usable(page):
    """Nothing serious for axe-core, and nothing off the side at 200% text."""
    assert serious_violations(page) == [], page.url
    page.evaluate("document.documentElement.style.setProperty('font-size', '200%')")
    too_wide = page.evaluate(
        """[document.documentElement, ...document.querySelectorAll('dialog[open]')]
            .some((box) => box.scrollWidth > box.clientWidth)"""
    )
    assert not too_wide, page.url
    page.evaluate("document.documentElement.style.removeProperty('font-size')")


def test_a_new_host_verifies_and_invites_by_mail(start_site, smtp, visit):
    site = start_site(EMAIL_URL=smtp.url)
    host = visit(site)
    host.goto("/accounts/signup/")
    host.get_by_label("Name").fill("mei")
    host.get_by_label("Password").fill(PASSWORD)
    # The browser drops the answer to a form that is sent again, and with it the login.
    form = host.locator("main form").evaluate("form => Object.fromEntries(new FormData(form))")
    cookie = {"Cookie": f"cardsite_csrf={host.context.cookies()[0]['value']}"}
    assert site.http.post("/accounts/signup/", data=form, headers=cookie).is_redirect
    button(host, "Sign up").dblclick(delay=60)
    expect(host.locator(".bar .me")).to_contain_text("mei")
    host.get_by_role("link", name="Set up a room").click()
    button(host, "Open the room").click()
    expect(host).to_have_url(re.compile(r"/rooms/\w+/$"))
    code = host.url.split("/")[-2]
    open_panel(host, code)
    host.get_by_label("Your email address").fill("mei@example.com")
    button(host, "Send me a link").click()

    phone = visit(site, device=PHONE)
    phone.goto(first_link(smtp.wait_for("mei@example.com")))
    phone.get_by_role("main").get_by_role("link", name="Log in").click()
    log_in(phone, "mei")
    button(phone, "Verify my address").click()
    expect(phone.get_by_text("mei@example.com is verified")).to_be_visible()
    phone.context.clear_cookies()

    host.get_by_label("Invite by email").fill("Bo <bo@example.com>；")
    button(host, "Send invitations").click()
    sent = host.get_by_role("listitem").filter(has_text="bo@example.com")
    expect(sent).to_contain_text("Invited")
    host.get_by_label("Invite by email").fill("half typed")

    phone.goto(first_link(smtp.wait_for("bo@example.com")))
    expect(phone.get_by_role("heading", level=1)).to_have_text("mei invites you to Dou Dizhu")
    phone.get_by_label("Your name").fill("阿波")
    button(phone, "Join").click()
    expect(phone).to_have_url(re.compile(code))
    expect(sent).to_contain_text("Joined")
    expect(host.get_by_label("Invite by email")).to_have_value("half typed")


def test_a_guest_keeps_their_games_in_mid_deal_and_logs_in_from_two_tabs(site, new_player, visit):
    page = visit(site, device=PHONE, reduced_motion="reduce")
    page.goto("/")
    page.locator("#play-now").tap()
    expect(page.locator("#hand playing-card").first).to_be_visible()
    room, cards = page.url, set(hand(page))

    page.goto(f"/accounts/signup/?next={urlsplit(room).path}")
    password = page.get_by_label("Password")
    page.get_by_label("Name").fill(new_player().name)
    password.fill(PASSWORD)
    button(page, "Keep my games").tap()
    expect(page.get_by_text("That name is taken")).to_be_visible()
    expect(password).to_have_attribute("type", "password")
    button(page, "Show what I typed").tap()
    expect(password).to_have_attribute("type", "text")
    expect(password).to_have_value(PASSWORD)
    page.get_by_label("Name").fill("Once a guest")
    button(page, "Keep my games").tap()
    expect(page).to_have_url(room)
    expect(page.locator("#seat-bottom")).to_contain_text("Once a guest")
    assert set(hand(page)) >= cards

    page.context.clear_cookies()
    page.goto("/solitaire/")
    button(page, "New game").tap()
    expect(page.locator("#next-card")).to_be_visible()
    tabs = [page, page.context.new_page()]
    for tab in tabs:
        tab.goto(f"/accounts/login/?next={urlsplit(room).path}")
    for tab in tabs:
        log_in(tab, "once a GUEST")
        expect(tab).to_have_url(room)
        if tab is page:
            expect(tab.locator("#toasts")).to_contain_text("is now in this account")


def test_friends_meet_and_an_invitation_moves_nothing_at_a_table(site, new_player, visit):
    mei, bo = new_player(), new_player()
    host, guest = visit(site, mei), visit(site, bo, PHONE)
    go_and_listen(guest, "/lobby/")
    host.goto("/friends/")
    host.get_by_label("Add a friend by name").fill(bo.name.upper())
    host.keyboard.press("Enter")
    button(guest, "Accept friend").click()
    expect(host.get_by_role("img", name="Online")).to_be_visible()

    go_and_listen(guest, f"/rooms/{open_room(site, bo)}/")
    expect(guest.locator("#room button:visible").first).to_be_visible()
    controls = "(all) => all.map((each) => each.getBoundingClientRect().toJSON())"
    before = guest.locator(".bar .button, #room").evaluate_all(controls)
    code = open_room(site, mei)
    open_panel(host, code)
    button(host.locator("#invite"), "Invite").click()
    expect(button(host, "Withdraw")).to_be_focused()

    badge = guest.locator("#inbox > summary")
    expect(badge).to_be_visible()
    expect(button(guest, "Join")).to_be_hidden()
    assert guest.locator(".bar .button, #room").evaluate_all(controls) == before
    [own] = badge.evaluate_all(controls)
    for box in before:
        is_beside = own["left"] >= box["right"] or own["right"] <= box["left"]
        assert is_beside or own["bottom"] <= box["top"]
    badge.click()
    button(guest, "Join").click()
    expect(guest).to_have_url(re.compile(code))


def test_the_account_pages_work_and_are_usable(site, new_player, visit):
    mei = new_player()
    host = visit(site, mei, NARROW, color_scheme="dark")
    link = open_panel(host, open_room(site, mei))
    assert_usable(host)

    page = visit(site, device=NARROW)
    for path in ("/accounts/login/", link, "/accounts/signup/"):
        page.goto(path)
        assert_usable(page)
    page.get_by_label("Name").fill("Annabel the Unabbreviated")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign up").click()
    page.locator(".bar .me").click()
    page.get_by_role("link", name="Settings").first.click()
    button(page, "Make a token").click()
    expect(page.locator("#new-token")).to_contain_text("cs_")
    assert_usable(page)

    page.get_by_role("link", name="Set up two-factor").click()
    page.get_by_role("link", name="Activate").click()
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Confirm").click()
    secret = button(page, "Copy the secret").get_attribute("data-copy")
    assert secret in page.get_by_role("link", name="Open the app").get_attribute("href")
    assert_usable(page)
    counter = int(time.time()) // 30
    page.get_by_label("Code", exact=True).fill(
        totp.format_hotp_value(totp.hotp_value(secret, counter))
    )
    button(page, "Turn on two-factor login").click()
    expect(page.get_by_label("Unused codes")).to_be_visible()

    page.goto(f"/players/{mei.id}/")
    button(page, "Add friend").click()
    expect(page.get_by_text("Request sent")).to_be_visible()
    host.goto("/friends/")
    assert_usable(host)

    page.goto("/accounts/delete/")
    page.get_by_label("To confirm").fill("annabel the unabbreviated")
    button(page, "Delete my account for good").click()
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()


def test_the_admin_works_under_the_content_security_policy(site, new_player, visit):
    admin, player = new_player(), new_player()
    site.python(
        "from accounts.models import User\n"
        f"User.objects.filter(pk={admin.id}).update(is_staff=True, is_superuser=True)"
    )
    page = visit(site, admin)
    for path in (
        "",
        "accounts/mail/",
        "accounts/invitation/",
        f"accounts/user/{player.id}/change/",
    ):
        assert page.goto(f"/admin/{path}").ok
    page.goto(f"/admin/accounts/user/?id__exact={player.id}")
    page.locator("#action-toggle").check()
    page.locator("[name=action]").select_option("make_reset_links")
    page.locator("[name=index]").click()
    expect(page.locator("code")).to_contain_text(f"{site.url}/accounts/password/reset/key/")
    assert button(page, "Copy link").get_attribute("data-copy") == page.inner_text("code")
    assert not overflows_in_large_text(page)
