"""Lists each game's options and moves for the OpenAPI page, in Markdown, from its own models."""

import json
from typing import Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from cardsite.lobby import games
from cardsite.lobby.schemas import Move, TurnOptions
from cardsite.lobby.turns import TurnBasedGame


def options() -> str:
    lines = ["The games, and the options that each adds to those of every room:", ""]
    for name, game in games.registered.items():
        lines.append(f"- `{name}`")
        lines += [
            _option(option, field)
            for option, field in game.options_model.model_fields.items()
            if option not in TurnOptions.model_fields
        ]
    return "\n".join(lines)


def _option(name: str, field: FieldInfo) -> str:
    line = f"  - `{name}`"
    if get_origin(field.annotation) is Literal:
        line += f" ({', '.join(f'`{json.dumps(each)}`' for each in get_args(field.annotation))})"
    return f"{line}: {field.description}" if field.description else line


def moves() -> str:
    lines = ["A turn-based game starts once all have sent `ready`. Its moves, by `type`:", ""]
    for name, game in games.registered.items():
        if not isinstance(game, TurnBasedGame):
            continue
        lines.append(f"- `{name}`")
        for kind, model in game.moves.items():
            fields = [field.alias or key for key, field in model.model_fields.items()]
            listed = ", ".join(f"`{field}`" for field in fields if field != "type")
            purpose = "" if model is Move else " ".join((model.__doc__ or "").split())
            lines.append(f"  - `{kind}`" + (f" with {listed}" if listed else "") + f". {purpose}")
    return "\n".join(lines)
