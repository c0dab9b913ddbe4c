"""Checks requests against Discord's description of its API, if `DISCORD_OPENAPI` names the file.

It is `specs/openapi.json` of https://github.com/discord/discord-api-spec.
"""

import os
import re
from functools import cache
from pathlib import Path

import pydantic_core
from jsonschema import Draft202012Validator, validators
from jsonschema.exceptions import best_match

MEDIA_CHANNEL = 16

_valid: set[tuple[int, int]] = set()
"""Each union with the hash of a value that it took. Most rows and texts are sent many times."""


def _union(validator, branches, instance, schema):
    if (key := (id(branches), hash(repr(instance)))) not in _valid:
        if errors := list(_check_union(validator, branches, instance, schema)):
            yield from errors
        else:
            _valid.add(key)


def _check_union(validator, branches, instance, schema):
    """Where `type` picks the branch, try only that one: it is faster, and names the real error."""
    kind = instance.get("type") if isinstance(instance, dict) else None
    picked = [
        b for b in branches if kind in b.get("properties", {}).get("type", {}).get("enum", ())
    ]
    if len(picked) == 1:
        yield from validator.descend(instance, picked[0])
    else:
        yield from Draft202012Validator.VALIDATORS["anyOf"](validator, branches, instance, schema)


_Validator = validators.extend(Draft202012Validator, {"oneOf": _union, "anyOf": _union})


class Description:
    def __init__(self, document: dict) -> None:
        schemas = document["components"]["schemas"]
        # The file is stricter than Discord in two places: discord.py has always sent some ids as
        # numbers, and media channels are in the documentation.
        schemas["SnowflakeType"]["type"] = ["string", "integer"]
        schemas["ChannelTypes"]["oneOf"].append({"const": MEDIA_CHANNEL})
        for schema in schemas.values():
            if schema.get("oneOf") and all("const" in branch for branch in schema["oneOf"]):
                schema["enum"] = [branch["const"] for branch in schema.pop("oneOf")]
        _follow_references(document, schemas)
        literal_first = sorted(document["paths"].items(), key=lambda path: path[0].count("{"))
        self._paths = [(re.compile(re.sub(r"{\w+}", "[^/]+", p)), ops) for p, ops in literal_first]

    def problem_with(self, method: str, path: str, query: list[str], body: object) -> str | None:
        operations = next((ops for pattern, ops in self._paths if pattern.fullmatch(path)), {})
        if not (operation := operations.get(method.lower())):
            return "no such route"
        if unknown := set(query) - {each["name"] for each in operation.get("parameters", ())}:
            return f"no such parameter: {sorted(unknown)}"
        if "requestBody" not in operation:
            return None if body is None else "it takes no body"
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        error = best_match(_Validator(schema).iter_errors(body))
        return error and f"{error.json_path}: {error.message}"


def _follow_references(node: object, schemas: dict) -> None:
    """In place and once, since looking them up would be most of the cost of a check."""
    if isinstance(node, dict | list):
        for key, child in node.items() if isinstance(node, dict) else enumerate(node):
            target = child.get("$ref", "") if isinstance(child, dict) else ""
            if target.startswith("#/components/schemas/") and len(child) == 1:
                node[key] = schemas[target.rpartition("/")[2]]
            else:
                _follow_references(child, schemas)


@cache
def description() -> Description | None:
    path = os.environ.get("DISCORD_OPENAPI")
    return Description(pydantic_core.from_json(Path(path).read_bytes())) if path else None
