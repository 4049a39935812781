"""JSON documents too large for memory: an iterator in a dict stands for a list, read as needed."""

from collections.abc import Iterator

from django.core.serializers.json import DjangoJSONEncoder

_encode = DjangoJSONEncoder(ensure_ascii=False).encode


def pieces(value: object, indent: str = "\n") -> Iterator[str]:
    """The document's text, with a line for each key of its dicts and each row of its iterators."""
    inner = f"{indent} "
    if isinstance(value, dict) and any(
        isinstance(each, dict | Iterator) for each in value.values()
    ):
        for number, (key, each) in enumerate(value.items()):
            yield f"{',' if number else '{'}{inner}{_encode(str(key))}: "
            yield from pieces(each, inner)
        yield f"{indent}}}"
    elif isinstance(value, Iterator):
        yield "["
        for number, row in enumerate(value):
            yield f"{',' if number else ''}{inner}{_encode(row)}"
        yield f"{indent}]"
    else:
        yield _encode(value)
