"""A Dou Dizhu room in the test's own database, whose clock the test winds."""

from doudizhu.table import autoplay
from tests.harness import rooms


class Room(rooms.Room):
    game = "doudizhu"

    @property
    def deal(self):
        return self.table.state.deal

    def play_out(self):
        while self.deal.phase != "finished":
            view = self.sees(self.to_act)["game"]
            action = autoplay.action(view, None)
            self.move(action.pop("type"), **action)
        return self
