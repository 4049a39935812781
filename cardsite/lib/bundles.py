"""Serves a module with its imports, or several stylesheets, as one file.

With ``modulepreload`` alone a table takes 60 requests, which HTTP/1.1 makes six at a time: over a
second on a phone. Joining them here needs no build step. In return, scripts keep to the plain forms
of ``import`` and ``export`` that the patterns below read, as the formatter writes them.
"""

import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.crypto import constant_time_compare, salted_hmac

# Every page loads this one, so the others leave out what it has.
SITE_MODULE = "cardsite/js/site.js"

_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*? |class |const )([\w$]+)", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(import|export) .*|\bimport\.meta\b", re.MULTILINE)
# Only a comment that has its lines to itself, which can't be part of a one-line string.
_DOC_COMMENT = re.compile(r"^ */\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


@cache
def url(*names: str) -> str:
    """It changes with the content. It is signed, so that nobody else chooses what is joined."""
    listed = ",".join(names)
    return reverse("bundle", args=[_signature(listed), _digest(names), listed])


def serve(request: HttpRequest, signature: str, digest: str, listed: str) -> HttpResponse:
    if not constant_time_compare(signature, _signature(listed)):
        raise Http404
    names = tuple(listed.split(","))
    kind = "text/css" if listed.endswith(".css") else "text/javascript"
    response = HttpResponse(content(names), content_type=f"{kind}; charset=utf-8")
    if digest == _digest(names):
        patch_cache_control(response, public=True, max_age=365 * 24 * 3600, immutable=True)
    else:  # The page came from another release, in the middle of an upgrade.
        add_never_cache_headers(response)
    return response


@cache
def content(names: tuple[str, ...]) -> str:
    if names[0].endswith(".css"):
        return "".join(map(_source, names))
    (entry,) = names
    shared = () if entry == SITE_MODULE else modules_of(SITE_MODULE)
    own = [_as_function(name) for name in modules_of(entry) if name not in shared]
    # Two files of a page may hold the same module, which must still run only once.
    return "const _modules = (globalThis.siteModules ??= {});\n" + "".join(own)


def modules_of(entry: str) -> tuple[str, ...]:
    """A module and all that it imports, in the order in which a browser would run them."""
    order: list[str] = []

    def visit(name: str, path: tuple[str, ...]) -> None:
        if name in path:
            raise ValueError(f"These modules import each other: {' > '.join((*path, name))}")
        if name not in order:
            for found in _IMPORT.finditer(_source(name)):
                visit(_imported(name, found), (*path, name))
            order.append(name)

    visit(entry, ())
    return tuple(order)


def _as_function(name: str) -> str:
    def read_import(found: re.Match[str]) -> str:
        names = found[1] and found[1].replace(" as ", ": ")
        return f'const {names} = _modules["{_imported(name, found)}"];' if names else ""

    source = _source(name)
    exported = ", ".join(found[2] for found in _EXPORT.finditer(source))
    body = _EXPORT.sub(r"\1\2", _IMPORT.sub(read_import, source))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{name} can't be joined with other modules, because of: {other[0]}")
    return f'_modules["{name}"] ??= (() => {{\n{body}return {{ {exported} }};\n}})();\n'


def _imported(importer: str, found: re.Match[str]) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), found[2]))


@cache
def _source(name: str) -> str:
    """Without its JSDoc, which would be a tenth of what a table downloads."""
    return _DOC_COMMENT.sub("", Path(finders.find(name) or name).read_text(encoding="utf-8"))


@cache
def _digest(names: tuple[str, ...]) -> str:
    return hashlib.sha256(content(names).encode()).hexdigest()[:12]


def _signature(listed: str) -> str:
    return salted_hmac("bundles", listed, algorithm="sha256").hexdigest()[:12]
