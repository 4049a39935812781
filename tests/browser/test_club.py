"""A club's first two weeks on phones: an evening on the site, a new browser, and real cards."""

from datetime import date, timedelta

from playwright.sync_api import expect

from tests.harness.browsers import PHONE, overflows_in_large_text, serious_violations

# Brings the next evening's hour to now. The server's own clock does the rest.
AT_THE_HOUR = """
from django.utils import timezone
from doudizhu.clubs.models import Evening
next_one = Evening.objects.filter(state="planned").order_by("starts_at")[0]
Evening.objects.filter(pk=next_one.pk).update(starts_at=timezone.now(), due_at=timezone.now())
"""


def press(page, name, *, and_agree=False):
    page.get_by_role("button", name=name, exact=True).click()
    if and_agree:
        page.get_by_role("alertdialog").get_by_role("button", name=name).click()


def join(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    press(page, "Join the club")


def play_an_evening(site, link, phones):
    """Each checks in with one tap, and is taken to the table. The organiser has bots finish it."""
    site.python(AT_THE_HOUR)
    for page in phones:
        press(page, "Check in")
    for page in phones:
        page.wait_for_url("**/rooms/**")
    organiser = phones[0]
    press(organiser, "Room")
    organiser.get_by_text("End a stuck table").click()
    press(organiser, "End table 1", and_agree=True)
    for page in phones:
        expect(page.get_by_text("The organiser ended your table.")).to_be_visible()
        page.get_by_role("link", name="Back to the club").click()
        page.wait_for_url(link)


def test_the_first_two_weeks(start_site, visit):
    site = start_site()
    phones = [visit(site, None, PHONE, timezone_id="Asia/Shanghai") for _ in range(4)]
    mei, bo, granny, new_browser = phones

    mei.goto("/")
    mei.get_by_role("link", name="Club", exact=True).click()
    mei.get_by_label("Club name").fill("Friday cards")
    mei.get_by_label("Your name").fill("Mei")
    mei.get_by_label("First evening").fill(f"{date.today() + timedelta(days=3)}")
    press(mei, "Open the club")
    expect(mei.locator("time")).to_contain_text("19:00")
    link = mei.url
    mei.get_by_text("Organise", exact=True).click()
    mei.get_by_role("link", name="Day, hour and format").click()
    mei.get_by_label("Rounds").select_option("1")
    mei.get_by_label("Deals a round").select_option("1")
    press(mei, "Save")
    for page, name in ((bo, "Bo"), (granny, "刘奶奶")):
        join(page, link, name)
        press(page, "I’m coming")
    expect(granny.get_by_text("Coming (2): Bo · 刘奶奶")).to_be_visible()
    play_an_evening(site, link, [mei, bo, granny])

    join(new_browser, link, "刘奶奶")
    press(new_browser, "Yes, that’s me")
    press(mei, "Confirm")
    expect(new_browser.locator(".club-grid [aria-current]")).to_contain_text("刘奶奶")
    play_an_evening(site, link, [mei, bo, new_browser])

    mei.get_by_text("Organise", exact=True).click()
    mei.get_by_role("link", name="Enter results").click()
    mei.get_by_label("Day").fill(f"{date.today() + timedelta(days=4)}")
    mei.get_by_label("Names and scores").fill("Name\tScore\nmei，＋9\nBob；−3\n刘奶奶 -6")
    press(mei, "Save")
    expect(mei.get_by_text("Not in the club: Bob (line 3)")).to_be_visible()
    scores = mei.get_by_label("Names and scores")
    scores.fill(scores.input_value().replace("Bob", "Bo"))
    press(mei, "Save")
    expect(mei.locator(".club-results tbody bdi")).to_have_text(["Mei", "Bo", "刘奶奶"])
    mei.goto(f"{link}seasons/")
    mei.get_by_label("Name").fill("Winter")
    mei.get_by_label("First day").fill(f"{date.today() - timedelta(days=1)}")
    mei.get_by_label("Last day").fill(f"{date.today() + timedelta(days=90)}")
    press(mei, "Save")

    new_browser.reload()
    totals = new_browser.locator(".club-grid strong").all_inner_texts()
    assert (len(totals), sum(map(float, totals))) == (3, 3 * 150)
    assert serious_violations(new_browser) == []
    assert not overflows_in_large_text(new_browser)
    assert not overflows_in_large_text(mei)
