"""The lessons' set hands and the coach's words. The learner has seat 0, with seat 1 next."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Play:
    """Hands and plays are ranks, and "" is a pass. The turns go round from the landlord."""

    title: StrOrPromise
    hands: Sequence[str]
    landlord: int
    # The learner's come with the coach's words.
    turns: Sequence[str | tuple[str, StrOrPromise]]
    moral: StrOrPromise


@dataclass(frozen=True)
class Bid:
    """One turn of bidding, by the learner's own house rules."""

    title: StrOrPromise
    hand: str
    # The bids that are right. With call and rob, 0 is a pass and any other takes.
    right: Sequence[int]
    words: StrOrPromise
    moral: StrOrPromise
    # What the player before has bid; with call and rob, any bid is a call.
    before: int = 0
    # The coach's words with call and rob, if they differ.
    words_for_rob: StrOrPromise = ""


@dataclass(frozen=True)
class Lesson:
    title: StrOrPromise
    blurb: StrOrPromise
    steps: Sequence[Play | Bid]
    # Of the puzzles that end it.
    theme: str = ""


_QUIZ = pgettext_lazy("a lesson", "Your turn to judge")
_DECIDE = _("Now you decide. Count the 2s, jokers and bombs, and look for loose small cards.")

_BASICS: list[Play | Bid] = [
    Play(
        pgettext_lazy("a lesson", "Beating and passing"),
        ["2QQ6", "J8754", "AAT943"],
        2,
        [
            "9",
            (
                "2",
                _(
                    "The first to run out of cards wins. Beat the 9: a 2 is higher even than an "
                    "ace. Tap your 2, then Play."
                ),
            ),
            "",
            "",
            (
                "QQ",
                _(
                    "Nobody beat it, so you lead, with any play you like. Tap both queens, and "
                    "play the pair."
                ),
            ),
            "",
            "AA",
            ("", _("Only a higher pair beats a pair. You have none, so pass.")),
            "",
            "3",
            ("6", _("The landlord leads a 3. Beat it with your last card.")),
        ],
        _("You win! From low to high: 3 to 10, J, Q, K, A, 2, then the two jokers."),
    ),
    Play(
        pgettext_lazy("a lesson", "Chains"),
        ["KKKJT9987", "2AQQ6543", "AJT86643"],
        0,
        [
            (
                "JT987",
                _(
                    "Five or more ranks in a row make a straight. Swipe across your cards from "
                    "the J to the 7, then Play."
                ),
            ),
            "",
            "",
            (
                "KKK9",
                _(
                    "Three of a kind can carry one more card, or a pair. Play your kings with the "
                    "9."
                ),
            ),
        ],
        _(
            "Nine cards in two turns! Three or more pairs in a row make a chain too, and "
            "so do two triples."
        ),
    ),
    Play(
        pgettext_lazy("a lesson", "Bombs"),
        ["BL66665", "2Q87743", "AKQJT99993"],
        2,
        [
            "AKQJT",
            (
                "6666",
                _(
                    "No straight is higher, but four of a kind is a bomb, and beats any ordinary "
                    "play. Tap a 6, then Play."
                ),
            ),
            "",
            "9999",
            (
                "BL",
                _(
                    "A higher bomb! The two jokers are the rocket, which beats everything. Play "
                    "them."
                ),
            ),
            "",
            "",
            ("5", _("Each bomb has doubled the stake: see above. Now play your last card.")),
        ],
        _("Eight times the stake! Bombs double what you can lose, too."),
    ),
    Play(
        pgettext_lazy("a lesson", "Your partner"),
        ["A8743", "KQ5", "JT9964"],
        2,
        [
            "6",
            (
                "7",
                _(
                    "The two farmers, in straw hats, play together against the landlord. Beat the "
                    "6 with your 7."
                ),
            ),
            "K",
            "",
            ("", _("Your partner’s king is winning. Keep your ace, and pass.")),
            "5",
            "J",
            ("A", _("Your partner has one card left. Take the lead with your ace.")),
            "",
            "",
            ("3", _("Now lead your lowest card, so that your partner can go out.")),
            "Q",
        ],
        _("When either farmer runs out of cards, both win."),
    ),
    Bid(
        pgettext_lazy("a lesson", "Bidding"),
        "B222AAKKQJT988743",
        [3],
        _(
            "A deal starts with bids for landlord. Count your 2s and jokers: with two, "
            "bid 1; with three, bid 2. You have four, so bid 3."
        ),
        _(
            "The landlord takes the kitty (three more cards), leads, and wins or loses "
            "double. That is the whole game!"
        ),
        words_for_rob=_(
            "A deal starts with a call for landlord, which the others may then rob, "
            "doubling the stake. Your 2s and joker make a strong hand, so call."
        ),
    ),
]
_BIDDING: list[Play | Bid] = [
    Bid(
        pgettext_lazy("a lesson", "High cards"),
        "AKQQJ998866544333",
        [0],
        _("The landlord needs 2s and jokers to win the lead back. You have none, so pass."),
        _("Good. A weak hand loses half as much as a farmer, and has a partner to help it."),
    ),
    Bid(
        pgettext_lazy("a lesson", "The bid before yours"),
        "22AKQQJ9887664433",
        [0],
        _(
            "Two 2s might be worth a first bid. But someone has shown a strong hand, and "
            "the jokers are probably in it. Pass."
        ),
        _("Outbidding someone takes a better hand than opening does."),
        before=2,
    ),
    Bid(
        _QUIZ,
        "BL22AAKQJT9876555",
        [2, 3],
        _DECIDE,
        _("Yes: the rocket, two 2s, and a straight that leaves nothing loose."),
        before=1,
    ),
    Bid(
        _QUIZ,
        "2KKQJJ99877554433",
        [0],
        _DECIDE,
        _("Yes: one 2 can’t win the lead back for so many small cards."),
    ),
    Bid(
        _QUIZ,
        "B222AAA9999876543",
        [2, 3],
        _DECIDE,
        _("Yes: a joker, three 2s and a bomb will take the lead whenever you need it."),
    ),
]
_SPLITTING: list[Play | Bid] = [
    Play(
        pgettext_lazy("a lesson", "Leave nothing loose"),
        ["T987766543", "2KK", "AQ4"],
        0,
        [
            (
                "76543",
                _(
                    "The longest straight, 3 to 10, would strand a 6 and a 7. Two short ones use "
                    "every card. Play 3-4-5-6-7."
                ),
            ),
            "",
            "",
            ("T9876", _("Now the other straight.")),
        ],
        _("Before you play, split your hand into as few plays as you can."),
    ),
    Play(
        pgettext_lazy("a lesson", "Break a pair for the lead"),
        ["2276543", "J985", "K4"],
        2,
        [
            "K",
            (
                "2",
                _(
                    "The landlord has one card left, and must not lead again. Split your pair: "
                    "play one 2."
                ),
            ),
            "",
            "",
            ("76543", _("The lead is yours. Play the straight.")),
            "",
            "",
            ("2", _("And the other 2.")),
        ],
        _("High cards are often worth more apart: each can win a trick."),
    ),
]
_COUNTING: list[Play | Bid] = [
    Play(
        pgettext_lazy("a lesson", "What is still out"),
        ["AKK5", "Q", "JJ9"],
        0,
        [
            (
                "KK",
                _(
                    "The 2s, the jokers and the other aces are gone, so your ace and kings can’t "
                    "be beaten. Play them before the 5. Start with the kings."
                ),
            ),
            "",
            "",
            ("A", _("A farmer has one card, which may beat your 5. Play the ace.")),
            "",
            "",
            ("5", _("The last card needs no protection.")),
        ],
        _(
            "Count the jokers, 2s and aces as they fall. The card counter at the table "
            "does it for you."
        ),
    ),
    Play(
        pgettext_lazy("a lesson", "Their last card"),
        ["A96644", "J53", "K8"],
        2,
        [
            "8",
            (
                "A",
                _(
                    "The landlord has one card left, and it may be higher than your 9. Play your "
                    "ace."
                ),
            ),
            "",
            "",
            ("44", _("One card can’t beat a pair. Lead your pairs, and keep the 9 for last.")),
            "",
            "",
            ("66", _("And the other pair.")),
            "",
            "",
            ("9", _("Now go out.")),
        ],
        _("Against one card, lead pairs. Against two, lead singles."),
    ),
]
_TEAMWORK: list[Play | Bid] = [
    Play(
        pgettext_lazy("a lesson", "Blocking"),
        ["K665", "93", "8774"],
        1,
        [
            "3",
            "4",
            (
                "K",
                _(
                    "You play just before the landlord, who has one card left. Your 5 would let "
                    "it out. Block with the king."
                ),
            ),
            "",
            "",
            ("66", _("Lead the pair, which one card can’t beat.")),
            "",
            "",
            ("5", _("Now go out.")),
        ],
        _("The farmer before the landlord plays high, so that the landlord sheds nothing cheaply."),
    ),
    Play(
        pgettext_lazy("a lesson", "Feeding"),
        ["2Q933", "88", "AJ65"],
        2,
        [
            "J",
            (
                "2",
                _(
                    "Your partner has two cards left, and has been playing pairs. Take the lead "
                    "with your 2."
                ),
            ),
            "",
            "",
            ("33", _("Now lead your lowest pair, for your partner to go out on.")),
            "88",
        ],
        _("When your partner is nearer to going out, spend your high cards to hand them the lead."),
    ),
]

LESSONS = {
    "basics": Lesson(
        pgettext_lazy("a lesson", "The first deal"), _("The whole game, in three minutes"), _BASICS
    ),
    "bidding": Lesson(
        pgettext_lazy("a lesson", "Bidding"), _("Which hands can take on two players"), _BIDDING
    ),
    "splitting": Lesson(
        pgettext_lazy("a lesson", "Splitting a hand"),
        _("Go out in the fewest turns"),
        _SPLITTING,
        theme="split",
    ),
    "counting": Lesson(
        pgettext_lazy("a lesson", "Counting"),
        _("Know what can still beat you"),
        _COUNTING,
        theme="count",
    ),
    "teamwork": Lesson(
        pgettext_lazy("a lesson", "The farmers’ teamwork"),
        _("Block the landlord, and feed your partner"),
        _TEAMWORK,
        theme="feed",
    ),
}
