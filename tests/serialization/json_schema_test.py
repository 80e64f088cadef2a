#!/usr/bin/python3
"""Validates real scenes against `diorama schema` with a real validator. Usage: json_schema_test.py DIORAMA"""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema

ROOT = Path(__file__).resolve().parents[2]
DIORAMA = sys.argv.pop(1)

PLUGIN = """
ecs.component("bag", {
  items = { type = "list", of = { type = "record", fields = { count = { default = 1, min = 0 } } } },
  fade = { type = "curve" },
})
ecs.policy("bag", { components = { "bag" } })
"""


def validator_for(project):
    schema = json.loads(subprocess.check_output([DIORAMA, "schema"], cwd=project))
    jsonschema.Draft7Validator.check_schema(schema)
    return jsonschema.Draft7Validator(schema)


class JsonSchemaTest(unittest.TestCase):
    def test_the_examples_are_valid(self):
        scenes = 0
        for settings in ROOT.glob("examples/*/diorama.json"):
            validator = validator_for(settings.parent)
            for scene in settings.parent.rglob("*.scene.json"):
                with self.subTest(scene):
                    validator.validate(json.loads(scene.read_bytes()))
                scenes += 1
        self.assertGreater(scenes, 3)

    def test_faults_in_nested_fields_are_found(self):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "bag.lua").write_text(PLUGIN)
            Path(folder, "diorama.json").write_text('{"diorama": 1, "plugins": ["bag.lua"]}')
            Path(folder, "main.scene.json").write_text('{"diorama": 1}')
            validator = validator_for(folder)

        def is_valid(bag):
            return validator.is_valid({"diorama": 1, "entities": [{"policies": ["bag"], "components": {"bag": bag}}]})

        self.assertTrue(is_valid({"items": [{"key": "k", "count": 2}], "fade": [{"time": 1, "value": 2}]}))
        self.assertFalse(is_valid({"items": [{"count": -1}]}))
        self.assertFalse(is_valid({"fade": [{"time": "soon"}]}))


if __name__ == "__main__":
    unittest.main()
