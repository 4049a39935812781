"""Reads a list of email addresses as people paste it."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from cards_core import Refusal
from cards_core.text import tidy

MAX_ADDRESSES = 10
MAX_TEXT_LENGTH = 2000

_QUOTED_NAME = re.compile(r'"[^"\n]*"\s*(?=<)')
# "Lin, " in "Lin, Mei <mei@example.com>", as some mail programs write a name.
_FAMILY_NAME = re.compile(r"(?:^|(?<=[;\n]))[^@.,;<>\n]+,(?=[^@,;<>\n]+<)")
_SEPARATOR = re.compile(r"[,;、\r\n]")
_WORD = re.compile(r"[^\s<>()\[\]\"“”:]+")


def parse(typed: str) -> list[str]:
    """The addresses in ``Mei <mei@example.com>, bo@example.com；``, in lower case, once each."""
    if len(typed) > MAX_TEXT_LENGTH:
        raise Refusal("address_list_too_long")
    text = "\n".join(map(tidy, typed.splitlines()))
    text = _QUOTED_NAME.sub("", text.replace("。", "."))
    text = _FAMILY_NAME.sub("", text)
    entries = [entry.strip() for entry in _SEPARATOR.split(text) if entry.strip()]
    addresses = list(dict.fromkeys(each for entry in entries for each in _addresses_in(entry)))
    if not addresses:
        raise Refusal("no_addresses")
    if len(addresses) > MAX_ADDRESSES:
        raise Refusal("too_many_addresses", limit=MAX_ADDRESSES)
    return addresses


def _addresses_in(entry: str) -> list[str]:
    """Other words are names. An entry of names alone is a mistyped address."""
    words = [word.strip(".'").lower() for word in _WORD.findall(entry)]
    # With no brackets to set it apart as a name, "bo.example.com" is a mistyped address too.
    found = [word for word in words if "@" in word or ("." in word and "<" not in entry)]
    for address in found or [entry]:
        if not _is_valid(address):
            raise Refusal("bad_address", text=address[:60])
    return found


def _is_valid(address: str) -> bool:
    try:
        validate_email(address)
    except ValidationError:
        return False
    return len(address) <= 254
