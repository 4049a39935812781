"""A host sets a site up on a phone, gives it a logo, and downloads a backup."""

import gzip
import io
import random
import re

from PIL import Image
from playwright.sync_api import expect

from tests.harness.browsers import PHONE, serious_violations


def check(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= 375")


def test_from_the_printed_link_to_a_backup(start_site, visit):
    site = start_site()
    link = re.search(r"http\S+/setup/\S+", site.log)[0]
    page = visit(site, device=PHONE, timezone_id="Europe/London")

    page.goto(f"{link}restore/")
    noise = random.Random(1).randbytes(2_000_000)
    page.set_input_files("[name=backup]", {"name": "a.gz", "mimeType": "", "buffer": noise})
    page.get_by_role("button", name="Restore").click()
    expect(page.locator(".errorlist")).to_contain_text("not a backup")

    page.goto(link)
    expect(page.get_by_label("Time zone")).to_have_value("Europe/London")
    check(page)
    page.get_by_label("The site’s name").fill("Friday cards")
    page.get_by_label("Your name").fill("mei")
    page.locator("#id_password").fill("a long password")
    page.get_by_role("button", name="Set up the site").click()
    expect(page).to_have_title("Admin · Friday cards")
    check(page)

    page.goto("/admin/settings/")
    check(page)
    Image.frombytes("RGB", (800, 800), noise).save(photo := io.BytesIO(), "PNG")
    logo = {"name": "photo.png", "mimeType": "image/png", "buffer": photo.getvalue()}
    page.set_input_files("[name=logo]", logo)
    expect(page.locator(".host-logo")).to_have_attribute("src", re.compile("^data:"))
    page.wait_for_function("() => id_logo.files[0].size < 1e6")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".host-logo")).to_have_attribute("src", re.compile("^/logo/"))

    page.goto("/admin/backups/")
    check(page)
    page.locator("#id_password").fill("a long password")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    assert b"Friday cards" in gzip.decompress(download.value.path().read_bytes())
