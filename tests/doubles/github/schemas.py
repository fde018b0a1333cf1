"""GitHub's published schemas, which `.ci/install-github-schemas` fetches."""

import json
import re
from functools import cache
from pathlib import Path

from graphql import build_client_schema
from openapi_schema_validator import OAS30Validator

from tests.programs import missing

FOLDER = Path(__file__).parents[3] / ".tools" / "github-schemas"
_EMPTY = {"string": "", "integer": 0, "number": 0, "boolean": False, "array": []}


def are_installed():
    return (FOLDER / "api.github.com.json").exists()


def require():
    if not are_installed():
        missing("GitHub's schemas, from .ci/install-github-schemas")


@cache
def graphql_schema():
    return build_client_schema(json.loads((FOLDER / "schema.json").read_bytes()), assume_valid=True)


@cache
def _openapi():
    def allowing_null(schema):  # GitHub leaves it out of a nullable field's choices.
        return (
            schema | {"enum": [*schema["enum"], None]}
            if schema.get("nullable") and "enum" in schema
            else schema
        )

    return json.loads((FOLDER / "api.github.com.json").read_bytes(), object_hook=allowing_null)


def conformed(template, params, value, method="get", status="200"):
    """Check a request's parameters, and return its reply with every field that the schema requires."""
    operation = _openapi()["paths"][template][method]
    allowed = {one["name"]: _resolved(one["schema"]) for one in map(_resolved, operation["parameters"])}
    for name, given in params.items():
        assert given in allowed[name].get("enum", [given]), f"{name}={given} is not allowed for {template}"
    schema = operation["responses"][status]["content"]["application/json"]["schema"]
    whole = _filled(schema, value)
    OAS30Validator({**schema, "components": _openapi()["components"]}).validate(whole)
    return whole


def _resolved(schema):
    while "$ref" in schema:
        _, _, kind, name = schema["$ref"].split("/")
        schema = _openapi()["components"][kind][name]
    return schema


def _filled(schema, value):
    """Add what is required and not given. A field that the schema does not have fails."""
    schema = _resolved(schema)
    if isinstance(value, list):
        return [_filled(schema["items"], item) for item in value]
    if not isinstance(value, dict):
        return value
    if "$schema_name" in value:  # which of a timeline's many kinds it is
        value = dict(value)
        return _filled({"$ref": f"#/components/schemas/{value.pop('$schema_name')}"}, value)
    if parts := schema.get("allOf"):  # The schema has an installation's account as a user and an enterprise.
        return _filled(parts[-1], {}) | _filled(parts[0], value)
    properties = schema.get("properties", {})
    assert value.keys() <= properties.keys(), (
        f"{schema.get('title')} has no {value.keys() - properties.keys()}"
    )
    absent = {
        name: _empty(properties.get(name, {"type": "string"}))
        for name in schema.get("required", ())
        if name not in value
    }
    return absent | {name: _filled(properties[name], inner) for name, inner in value.items()}


def _empty(schema):
    schema = _resolved(schema)
    if choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf"):
        return _empty(choices[0])
    if schema.get("nullable"):
        return None
    if "enum" in schema:
        return schema["enum"][0]
    return _filled(schema, {}) if schema["type"] == "object" else _EMPTY[schema["type"]]


def template_of(path):
    """Return the OpenAPI path for one under /repos/OWNER/NAME."""
    path = re.sub(
        r"^/pulls/\d+", "/pulls/{pull_number}", re.sub(r"^/issues/\d+", "/issues/{issue_number}", path)
    )
    return "/repos/{owner}/{repo}" + re.sub(r"^/commits/(?:tags/.*|\w+)", "/commits/{ref}", path)
