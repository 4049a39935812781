"""The chat's quick phrases and reactions, by the keys under which they are sent and stored."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

PHRASES = {
    "hello": _("Hello!"),
    "luck": _("Good luck!"),
    "hurry": _("Your turn, when you’re ready."),
    "nice": _("Well played!"),
    "thanks": _("Thanks!"),
    "sorry": _("Sorry!"),
    "again": _("One more?"),
    "bye": _("I have to go. Bye!"),
    "laugh": pgettext_lazy("a reaction", "Ha ha!"),
    "cool": pgettext_lazy("a reaction", "Easy!"),
    "wow": pgettext_lazy("a reaction", "Wow!"),
    "think": pgettext_lazy("a reaction", "Hmm…"),
    "cry": pgettext_lazy("a reaction", "Oh no!"),
}
