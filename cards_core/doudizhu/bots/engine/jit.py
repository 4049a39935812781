"""Compiling the engine's entry points with numba, and caching the machine code."""

import hashlib
from pathlib import Path
from typing import cast

import numba
from numba.extending import register_jitable

from cards_core.doudizhu.bots.engine.compiling import F, unregistered

_NEVER_COMPILED = {
    "beliefs",
    "endgames",
    "plain_policy",
    "priors",
    "race",
    "reading",
    "search",
    "tells",
}
_SOURCES = sorted(p for p in Path(__file__).parent.glob("*.py") if p.stem not in _NEVER_COMPILED)
_DIGEST = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES)).hexdigest()[:8]

OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}


def entry_point(function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    while unregistered:
        register_jitable(**OPTIONS)(unregistered.pop())
    # numba looks only at a function's own file to see whether its cache is stale, but the machine
    # code holds the functions that it calls as well. So the cache is named after all the sources.
    function.__qualname__ += f"_{_DIGEST}"
    return cast(F, numba.njit(cache=True, nogil=True, **OPTIONS)(function))
