"""Solitaire on the site's home page."""

from solitaire import daily, games, home_items


def test_today_follows_the_daily_deal_to_its_score(host):
    assert home_items.daily_deal(None).status == home_items.daily_deal(host).status == "Not started"
    game = daily.start(host)
    for square in range(3):
        games.place(game, square, square)
    item = home_items.daily_deal(host)
    assert (item.status, item.done, item.url) == ("3 of 25", 3, game.get_absolute_url())
    assert list(home_items.game_in_play(host)) == []
    for square in range(3, 25):
        games.place(game, square, square)
    assert home_items.daily_deal(host).status.startswith(f"{game.score} point")


def test_a_game_waits_on_the_home_page_once_a_card_is_placed(host, mei):
    game = games.start(host, "classic", practice=False)
    assert game.get_absolute_url() not in mei.get("/", follow=True).text
    games.place(game, 0, 12)
    assert game.get_absolute_url() in mei.get("/", follow=True).text
