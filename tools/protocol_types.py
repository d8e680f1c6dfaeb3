"""Writes the protocol's TypeScript types from the Python models: `python -m tools.protocol_types`.

Only the type checker reads the file. The bundler drops types, so a build does without it.
"""

import json
from typing import Any, Literal

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from gustlab import Scene
from gustlab_server import messages
from gustlab_server.api.answers import HttpAnswer
from gustlab_server.homework.views import HomeworkAnswer
from gustlab_server.room.commands import Message
from tools.pages import WEB

TARGET = WEB / "generated" / "protocol.ts"

Schema = dict[str, Any]
_SIMPLE = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean"}


class _AsSent(GenerateJsonSchema):
    """The server sends every field of a model, also one that has its default."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        sent = self.mode == "serialization" and field["type"] == "model-field"
        return sent or super().field_is_required(field, total)


def _type(schema: Schema) -> str:
    match schema:
        case {"$ref": reference}:
            return str(reference).rpartition("/")[2].replace("-Output", "").replace("-", "")
        case {"const": value}:
            return json.dumps(value)
        case {"enum": values}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": options} | {"oneOf": options}:
            return " | ".join(map(_type, options))
        case {"prefixItems": items}:
            return f"[{', '.join(map(_type, items))}]"
        case {"type": "array"}:
            return f"({_type(schema.get('items', {}))})[]"
        case {"type": "object"}:
            return _object(schema)
        case {"type": kind}:
            return _SIMPLE.get(kind, "null")
    return "unknown"


def _object(schema: Schema) -> str:
    fields = [
        f"{name}{'' if name in schema.get('required', ()) else '?'}: {_type(field)};"
        for name, field in schema.get("properties", {}).items()
    ]
    if others := schema.get("additionalProperties"):
        fields.append(f"[name: string]: {'unknown' if others is True else _type(others)};")
    return f"{{ {' '.join(fields)} }}"


def typescript() -> str:
    roots: list[tuple[str, Literal["validation", "serialization"], TypeAdapter[Any]]] = [
        ("Command", "validation", TypeAdapter(Message)),
        ("ServerMessage", "serialization", TypeAdapter(messages.ServerMessage)),
        ("HttpAnswer", "serialization", TypeAdapter(HttpAnswer | HomeworkAnswer | Scene)),
    ]
    schemas, shared = TypeAdapter.json_schemas(roots, schema_generator=_AsSent)
    named = {name: schema for (name, _), schema in schemas.items()} | shared["$defs"]
    lines = [f"export type {_type({'$ref': n})} = {_type(schema)};" for n, schema in named.items()]
    return "\n".join(["// Written by tools/protocol_types.py.", *lines, ""])


if __name__ == "__main__":
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(typescript(), "utf-8")
