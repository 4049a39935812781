"""News of a Dou Dizhu table, for what is built on top of it."""

from django.dispatch import Signal

# Sent in the last move's transaction, with ``table``, ``finished`` and ``result``. A deal that is
# held back has no result: whoever gave it must keep ``finished``, and store that later.
deal_finished = Signal()
# Sent with ``table`` as its room closes, perhaps in mid-deal.
table_closing = Signal()
