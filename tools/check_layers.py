#!/usr/bin/env python3
"""Fails on an #include that breaks the layering in docs/architecture.md. Usage: check_layers.py FILE..."""

import re
import sys
from pathlib import Path

CORE = ["assets/", "engine/schema/", "engine/scene/", "engine/world/"]

BELOW_EDITOR = ["serialization/", "engine/", "assets/"]
EXTENSION = ["editor/extension/", "editor/model/", "editor/commands/", "editor/widgets/", *BELOW_EDITOR]

# The first prefix that a file matches gives the folders that it may include, besides that prefix.
LAYERS: dict[str, list[str]] = {
    "assets/": [],
    "engine/schema/": CORE[:1],
    "engine/scene/": CORE[:2],
    "engine/world/": CORE[:3],
    "engine/spatial/": CORE,
    "engine/render/": [*CORE, "engine/spatial/"],
    "engine/animation/": [*CORE, "engine/spatial/", "engine/render/"],
    "engine/physics/": [*CORE, "engine/spatial/"],
    "engine/pointer/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/", "engine/ui/"],
    "engine/brush/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/"],
    "engine/walker/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/", "engine/ui/"],
    "engine/light_volume/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/"],
    "engine/particles/": [*CORE, "engine/spatial/", "engine/render/"],
    "engine/spline/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/"],
    "engine/terrain/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/", "engine/spline/"],
    "engine/scatter/": [*CORE, "engine/spatial/", "engine/physics/", "engine/render/", "engine/spline/"],
    "engine/navigation/": [*CORE, "engine/spatial/", "engine/physics/"],
    "engine/crowd/": [*CORE, "engine/spatial/", "engine/physics/", "engine/navigation/"],
    "engine/ui/": CORE,
    "engine/game_ui/": [*CORE, "engine/ui/"],
    "engine/game/": [*CORE, "engine/spatial/"],
    "engine/history/": CORE,
    "engine/sound/": [*CORE, "engine/spatial/", "engine/render/"],
    "engine/stream/": [*CORE, "engine/spatial/", "engine/render/"],
    "engine/timeline/": [*CORE, "engine/spatial/"],
    "engine/script/": CORE,
    "engine/builtin_schema.": ["engine/", "assets/"],
    "serialization/": ["engine/", "assets/"],
    "editor/model/document/": ["editor/model/", "editor/project/import/", *BELOW_EDITOR],
    "editor/model/": BELOW_EDITOR,
    "editor/widgets/": ["editor/model/text.h", "engine/", "assets/"],
    "editor/project/import/": ["editor/model/", "editor/widgets/", *BELOW_EDITOR],
    "editor/commands/": ["editor/model/", "editor/project/import/", *BELOW_EDITOR],
    "editor/project/": ["editor/model/", "editor/commands/", "editor/widgets/", *BELOW_EDITOR],
    "editor/extension/": EXTENSION,
    "editor/viewport/": EXTENSION,
    "editor/tools/": [*EXTENSION, "editor/viewport/surfaces.h"],
    "editor/features/": [*EXTENSION, "editor/project/import/", "editor/viewport/surfaces.h"],
    "editor/scripting/": [*EXTENSION, "editor/project/"],
    "editor/builtin_features.": ["editor/", *BELOW_EDITOR],
    "editor/shell/": ["editor/", "serialization/", "engine/", "assets/"],
    "app/editor_main.": ["editor/", "serialization/", "engine/", "assets/"],
    "app/": ["serialization/", "engine/", "assets/"],
    "tests/": [""],
    "examples/": [""],
}

# A panel or a feature sees the EntitySource, but never the Document or another of its kind.
PANEL = [*EXTENSION, "editor/project/import/"]

# A library's headers, and the only places that may include them.
LIBRARIES: dict[str, list[str]] = {
    r"Q[A-Zt]\w*(/.*)?|q\w+\.h": ["editor/", "app/editor_main.", "examples/", "tests/"],
    r"glad/.*|GL/.*|engine/render/gl/.*": [
        r"engine/\w+/gl/", "engine/ui/imgui/", "editor/viewport/", "app/(host|screen)/", "examples/", "tests/"
    ],
    r"editor/model/document/.*": [
        "editor/model/document/", "editor/project/", "editor/scripting/", "editor/shell/", "tests/"
    ],
    r"EGL/.*|GLFW/.*": ["app/host/", "engine/ui/gamepad/"],
    r"AL/.*|sndfile\.h": ["engine/sound/", "tests/"],
    r"freetype/.*|hb.*\.h|fontconfig/.*": ["engine/ui/text/"],
    r"Bullet\w+/.*|LinearMath/.*|engine/physics/(geometry|simulation)/.*": ["engine/physics/"],
    r"recastnavigation/.*": ["engine/navigation/"],
    r"(oneapi/)?tbb/.*": ["assets/desktop/", "engine/light_volume/bake/", "app/run/", "tests/"],
    r"embree3/.*": ["engine/light_volume/bake/"],
    r"engine/light_volume/bake/.*": ["engine/light_volume/bake/", "serialization/bake/", "editor/features/", "tests/"],
    r"nlohmann/.*": ["serialization/", "assets/gltf/", "assets/json_strings."],
    r"simdjson\.h": ["serialization/json/"],
    r"git2.*": ["serialization/git/"],
    r"lua\.hpp|engine/script/lua/.*": ["engine/script/", "serialization/scripting/", "editor/scripting/", "tests/"],
    r"imgui\w*\.h|backends/.*|engine/ui/imgui/.*": [
        "engine/ui/imgui/", "engine/game_ui/imgui/", "editor/extension/sketch.cpp", "editor/viewport/",
        "app/(host|screen)/"
    ],
    r"tiny_gltf\.h|draco/.*": ["assets/gltf/", "tests/"],
    r"meshoptimizer\.h": ["assets/gltf/", "assets/detail_levels.", "tests/"],
    r"assimp/.*|assets/convert/.*": ["assets/convert/", "app/cli/", "tests/"],
}

FOLDERS = ("app/", "assets/", "editor/", "engine/", "serialization/", "tests/")


def allowed_folders(file: str) -> list[str]:
    for prefix, folders in LAYERS.items():
        if file.startswith(prefix):
            return [prefix, *folders]

    own = "/".join(file.split("/")[: 3 if file.startswith("editor/") else 2]) + "/"
    return [own, *PANEL] if file.startswith("editor/") else [own]


def fault(file: str, header: str) -> str | None:
    if ".." in header.split("/"):
        return "name it from the root of the tree"

    for pattern, places in LIBRARIES.items():
        if re.fullmatch(pattern, header) and not any(re.match(place, file) for place in places):
            return f"it belongs only in {', '.join(places)}"

    folders = allowed_folders(file)
    if header.startswith(FOLDERS) and not header.startswith(tuple(folders)):
        return f"this file may include only {', '.join(folders)}"

    return None


def main(files: list[str]) -> int:
    status = 0
    for file in files:
        for number, line in enumerate(Path(file).read_text(encoding="utf-8").splitlines(), 1):
            include = re.match(r'\s*#\s*include\s*["<](.*)[">]', line)
            if include and (reason := fault(file, include[1])):
                print(f"{file}:{number}: error: {include[1]} breaks the layering: {reason}")
                status = 1

    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
