"""Pasted results, corrections, and a season's table and downloads."""

import csv
import io
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from doudizhu.clubs.models import Evening, Member, Result

SPRING = {"name": "Spring", "from": "2026-01-01", "to": "2026-03-31", "best": 2}


def test_a_season_sums_the_best_evenings_between_its_dates(club):
    club.paste("2026-01-01", "mei\t12\nBO\t5\n小林\t5\nAnn\t-22", add_members=True)
    club.paste("2026-02-06", "Mei,-1\nBo,1")
    club.paste("2026-03-31", "Mei,3\nBo,3")
    club.paste("2026-04-01", "Mei,-1\nBo,1")
    view = club.do("seasons", SPRING)
    lines = [
        (x["place"], x["name"], x["total"], x["evenings"]) for x in view["seasons"][0]["table"]
    ]
    assert lines == [(1, "Mei", 150, 3), (1, "Bo", 150, 3), (3, "小林", 50, 1), (4, "Ann", 0, 1)]
    assert [each["name"] for each in view["members"]] == ["Mei", "Bo", "小林", "Ann"]
    chosen = f"?season={club.row.seasons.get().pk}"
    assert "<s>0</s>" in club.page(f"season/{chosen}")
    rows = list(csv.reader(io.StringIO(club.page(f"season.csv{chosen}").lstrip("\ufeff"))))
    assert rows[0][4:] == ["2026-01-01", "2026-02-06", "2026-03-31"]
    assert rows[3] == ["3", "小林", "50", "1", "50", "", ""]
    assert club.refusal("seasons", SPRING | {"to": "2025-12-31"}) == "season_backwards"
    assert [club.api("seasons", SPRING).status_code for _ in range(5)] == [200] * 4 + [409]


def test_a_refused_paste_names_its_line_keeps_the_text_and_stores_nothing(club):
    def says(text, **more):
        return club.api("results", {"date": "2026-01-09", "text": text} | more).json()["message"]

    assert "Zed, Kai (line 2, 4)" in says("Mei 1\nZed 2\nBo 3\nKai 4")
    assert "line 1 and again on line 3" in says("Mei 1\nBo 2\nＭＥＩ 3")
    assert "Line 2: “=1+1”" in says("Mei\t1\n=1+1\t2", add_members=True)
    assert "\nZed 2</textarea>" in club.send("results/", date="2026-01-09", text="Mei 1\nZed 2")
    body = {"date": "2026-01-09", "text": "Mei 1\nBo 2"}
    assert club.refusal("results", body, club.users[1]) == "not_club_organiser"
    assert (Evening.objects.count(), Member.objects.count()) == (0, 3)
    for _ in range(2):
        assert club.api("results", body, **{"Idempotency-Key": "k"}).status_code == 200
    assert club.refusal("results", body) == "date_has_results"
    assert Evening.objects.count() == 1


def test_a_result_is_corrected_reassigned_and_voided_with_reasons_that_members_see(club):
    club.paste("2027-01-08", "Mei 5\nBo 3")
    assert club.table() == [(1, "Mei", 100), (2, "Bo", 0)]
    mei, bo, lin = map(club.member, ["Mei", "Bo", "小林"])
    path, evening = f"results/{bo.results.get().pk}/", f"evenings/{Evening.objects.get().pk}/"
    assert "required" in club.send(path, member=bo.pk, score=30, reason=" ")
    assert "Only an organiser" in club.send(path, club.users[1], member=bo.pk, score=9, reason="x")
    assert "Mei has a result" in club.send(path, member=mei.pk, score=3, reason="x")
    club.send(path, member=lin.pk, score=30, reason="<b>Wrong line</b>")
    assert club.table() == [(1, "小林", 100), (2, "Mei", 0)]
    page = club.page(evening, club.users[1])
    assert "As played: Bo, 3" in page
    assert "&lt;b&gt;Wrong line" in page
    club.send(path, member=lin.pk, score=30, is_void="on", reason="Left early")
    assert club.table() == [(1, "Mei", 50)]
    club.send(evening, reason="Wrong date")
    assert (club.table(), Result.objects.count()) == ([], 2)
    club.paste("2027-01-08", "Mei 3\nBo 5")


def test_the_television_needs_its_own_address_and_no_login(club, client):
    club.paste("2027-01-08", "Mei 5\nBo 3")
    address = re.search(r'href="([^"]*/tv/[^"?]*)', club.page("season/"))[1]
    page = client.get(address).text
    stamp = {"stamp": re.search(r'data-stamp="(.*?)"', page)[1]}
    assert (">Bo<" in page, client.get(address, stamp).status_code) == (True, 204)
    club.paste("2027-01-15", "Mei 5\n小林 3")
    assert "小林" in client.get(address, stamp).text
    assert client.get(f"{club.url}tv/0123456789/").status_code == 404


def test_the_pages_take_no_more_queries_or_rows_for_a_larger_club(club):
    def cost(path):
        club.page(path)
        with CaptureQueriesContext(connection) as made:
            rows = club.page(path).count("<tr")
        return len(made), rows

    def grow(names, days):
        for day in days:
            text = "".join(f"Player {each}\t{each}\n" for each in range(names))
            club.paste(f"2027-01-{day:02}", text, add_members=True)
        return cost(""), cost("season/")

    assert grow(31, [1]) == grow(90, range(2, 16))
