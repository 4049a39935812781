"""A link as a QR code."""

import io
from functools import lru_cache

import segno


# A live page asks for the same one at each change, and it takes milliseconds to make.
@lru_cache(maxsize=64)
def data_uri(link: str) -> str:
    return segno.make_qr(link).svg_data_uri(light="#fff", border=3, omitsize=True)


def as_text(link: str) -> str:
    """For a terminal."""
    text = io.StringIO()
    segno.make_qr(link).terminal(text, compact=True, border=2)
    return text.getvalue()
