#!/usr/bin/env python3
"""Writes the showcase's models. They are flat-shaded and coloured by vertex, so they need no textures.

Usage: make_models.py FOLDER
"""

import sys
from pathlib import Path

from modelling import characters, nature, props
from modelling.glb import glb_of


def main(folder: Path) -> None:
    for model in nature.models() + props.models():
        (folder / f"{model.name}.glb").write_bytes(glb_of(model, {}))
    for name, (root, clips) in characters.models().items():
        (folder / f"{name}.glb").write_bytes(glb_of(root, clips))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
