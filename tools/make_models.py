#!/usr/bin/env python3
"""Writes the showcase's models. They are flat-shaded and coloured by vertex, so they need no textures.

Usage: make_models.py FOLDER
"""

import json
import math
import random
import struct
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Vector = tuple[float, float, float]
Triangle = tuple[list[Vector], int]

# A ring is a height and a radius. The colour is that of the band which ends at it.
Ring = tuple[float, float, int]

# By joint: its angles about X, in degrees, at even steps through a loop.
Clip = tuple[float, dict[str, list[float]]]

WOOD, DARK_WOOD, IRON, WOOL, SOOT = 0xB5834F, 0x6E4A2C, 0x3B3F4A, 0xF4EFE4, 0x39322F
CLOAK, SKIN, HAT, BOOT = 0xD1503C, 0xF1C7A0, 0x31568C, 0x4A3526


@dataclass
class Node:
    name: str
    triangles: list[Triangle] = field(default_factory=list)
    at: Vector = (0, 0, 0)
    children: list["Node"] = field(default_factory=list)


def lathe(rings: list[Ring], sides: int, at: Vector = (0, 0, 0), stretch: tuple[float, float] = (1, 1),
          roughness: float = 0) -> list[Triangle]:
    """Turns a profile, listed from the bottom up, round the Y axis."""
    noise = random.Random(sides * len(rings))

    def corners(height: float, radius: float) -> list[Vector]:
        angles = [(side + 0.5) * math.tau / sides for side in range(sides)]
        reaches = [radius * (1 + noise.uniform(-roughness, roughness)) for _ in angles]
        return [(at[0] + math.sin(angle) * reach * stretch[0], at[1] + height, at[2] + math.cos(angle) * reach * stretch[1])
                for angle, reach in zip(angles, reaches)]

    loops = [corners(height, radius) for height, radius, _ in rings]
    triangles: list[Triangle] = []
    for low, high, (_, _, colour) in zip(loops, loops[1:], rings[1:]):
        for side in range(sides):
            after = (side + 1) % sides
            triangles += [([low[side], low[after], high[after]], colour), ([low[side], high[after], high[side]], colour)]

    return [(points, colour) for points, colour in triangles if len(set(points)) == 3]


def box(size: Vector, at: Vector, colour: int) -> list[Triangle]:
    half, corner = size[1] / 2, math.sqrt(0.5)
    profile = [(-half, 0.0), (-half, corner), (half, corner), (half, 0.0)]
    return lathe([(height, radius, colour) for height, radius in profile], 4, at, (size[0], size[2]))


def ball(radius: float, at: Vector, colour: int, stretch: tuple[float, float] = (1, 1), roughness: float = 0) -> list[Triangle]:
    angles = [step * math.pi / 5 for step in range(6)]
    rings = [(-math.cos(angle) * radius, round(math.sin(angle), 6) * radius, colour) for angle in angles]
    return lathe(rings, 8, at, stretch, roughness)


def limb(name: str, at: Vector, length: float, width: float, colour: int, end: Node) -> Node:
    def segment(label: str, place: Vector, child: Node) -> Node:
        return Node(label, box((width, length, width), (0, -length / 2, 0), colour), place, [child])

    end.at = (0, -length, 0)
    return segment("upper_" + name, at, segment("lower_" + name, (0, -length, 0), end))


def keeper() -> tuple[Node, dict[str, Clip]]:
    hat = lathe([(0.3, 0, HAT), (0.3, 0.36, HAT), (0.37, 0.2, HAT), (0.8, 0, HAT)], 8)
    eyes = [triangle for x in (-0.08, 0.08) for triangle in box((0.04, 0.07, 0.04), (x, 0.2, -0.2), SOOT)]
    body = Node("body", lathe([(-0.12, 0, CLOAK), (-0.12, 0.33, CLOAK), (0.45, 0.2, CLOAK), (0.55, 0, WOOL)], 8), (0, 0.66, 0))
    body.children.append(Node("head", ball(0.23, (0, 0.18, 0), SKIN) + hat + eyes, (0, 0.52, 0)))

    for side, x in (("left", -1), ("right", 1)):
        hand = Node(side + "_hand", ball(0.07, (0, -0.03, 0), SKIN))
        foot = Node(side + "_foot", box((0.15, 0.1, 0.25), (0, -0.01, -0.04), BOOT))
        body.children += [limb(side + "_arm", (x * 0.27, 0.42, 0), 0.22, 0.11, CLOAK, hand),
                          limb(side + "_leg", (x * 0.12, 0, 0), 0.3, 0.12, HAT, foot)]

    return body, {
        "idle": (2.4, {"body": [0, -2], "upper_left_arm": [4, -4], "lower_left_arm": [10, 16]}),
        "walk": (0.56, {"body": [-6, -9, -6, -9], "upper_left_arm": [-35, 0, 35, 0], "lower_left_arm": [25, 35, 50, 35],
                        "upper_left_leg": [38, 0, -32, 12], "lower_left_leg": [-8, -6, -25, -70],
                        "upper_right_leg": [-32, 12, 38, 0], "lower_right_leg": [-25, -70, -8, -6]}),
        "cheer": (0.6, {"body": [4, -4], "upper_left_arm": [175, 140], "lower_left_arm": [0, 35]}),
    }


def sheep() -> tuple[Node, dict[str, Clip]]:
    body = Node("body", ball(0.3, (0, 0.12, 0), WOOL, (1, 1.35), 0.1), (0, 0.3, 0))
    body.children.append(Node("head", box((0.19, 0.2, 0.26), (0, 0, -0.1), SOOT) + box((0.36, 0.05, 0.07), (0, 0.06, 0), SOOT), (0, 0.24, -0.36)))
    swings: dict[str, list[float]] = {"head": [6, -6]}
    for number, (x, z) in enumerate([(-1, -1), (1, -1), (1, 1), (-1, 1)]):
        body.children.append(Node(f"leg_{number}", box((0.08, 0.3, 0.08), (0, -0.15, 0), SOOT), (x * 0.14, 0, z * 0.2)))
        swings[f"leg_{number}"] = [22, -22] if number % 2 else [-22, 22]

    return body, {"trot": (0.6, swings)}


def props() -> dict[str, list[Triangle]]:
    rock, earth, grass, leaves, glass = 0x7D7486, 0x8C6242, 0x7DB553, 0x3F8A55, 0x6FE6F0
    planks = [box((2.4, 0.14, 0.44), (0, -0.07, z / 2), WOOD if z % 2 else 0xA3733F) for z in range(-6, 7)]
    posts = [box((0.16, 1.1, 0.16), (x, 0.3, z), DARK_WOOD) for x in (-1.2, 1.2) for z in (-3, 0, 3)]
    rails = [box((0.08, 0.08, 6), (x, 0.68, 0), WOOD) for x in (-1.2, 1.2)]
    edges = [box(size, place, DARK_WOOD) for a in (-0.36, 0.36) for b in (-0.36, 0.36)
             for size, place in (((0.79, 0.1, 0.1), (0, a, b)), ((0.11, 0.82, 0.11), (a, 0, b)), ((0.1, 0.1, 0.79), (a, b, 0)))]
    tiers = [lathe([(y, 0, leaves), (y, radius, 0x2F6B45), (y + 1.4, 0, leaves)], 7, roughness=0.1)
             for y, radius in ((0.7, 1.1), (1.45, 0.85), (2.15, 0.6))]

    return {
        "island": lathe([(-8, 0, rock), (-5, 2.6, rock), (-2.4, 5.6, rock), (-0.45, 7.1, earth), (0, 7.2, 0x6AA347),
                         (0, 4, grass), (0, 0, grass)], 14, roughness=0.05),
        "bridge": sum(planks + posts + rails, []),
        "crate": sum(edges, box((0.74, 0.74, 0.74), (0, 0, 0), WOOD)),
        "pine": sum(tiers, lathe([(0, 0.2, DARK_WOOD), (0.8, 0.15, DARK_WOOD)], 6)),
        "boulder": ball(0.5, (0, 0.2, 0), 0x9A95A3, (1.3, 1), 0.16),
        "crystal": lathe([(-0.45, 0, glass), (-0.1, 0.26, 0x38B6E0), (0.2, 0.24, glass), (0.55, 0, 0xC9FBFF)], 6),
        "lantern": lathe([(-0.3, 0, IRON), (-0.3, 0.09, IRON), (-0.12, 0.11, 0xFFD27A), (-0.11, 0.14, IRON), (0, 0, IRON)], 6),
        "cloud": sum([ball(radius, place, 0xFFFFFF, (1.6, 1.2), 0.08) for radius, place in
                      ((1.3, (0, 0, 0)), (0.9, (2, -0.3, 0.3)), (1.0, (-1.9, -0.2, -0.2)))], []),
    }


class Glb:
    def __init__(self) -> None:
        self.data = b""
        self.json: dict[str, list[Any]] = {key: [] for key in ("nodes", "meshes", "accessors", "bufferViews", "animations")}
        self.node_numbers: dict[str, int] = {}

    def add(self, key: str, item: dict[str, Any]) -> int:
        self.json[key].append(item)
        return len(self.json[key]) - 1

    def add_numbers(self, rows: list[tuple[float, ...]]) -> int:
        packed = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(packed)})
        self.data += packed

        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}f", packed)))
        return self.add("accessors", {"bufferView": view, "componentType": 5126, "count": len(rows),
                                      "type": f"VEC{len(columns)}" if len(columns) > 1 else "SCALAR",
                                      "min": [min(column) for column in columns], "max": [max(column) for column in columns]})

    def add_node(self, node: Node) -> int:
        noise = random.Random(node.name)
        colours: list[tuple[float, ...]] = []
        for _, colour in node.triangles:
            shade = noise.uniform(0.93, 1)
            colours += [tuple(((colour >> shift & 255) / 255) ** 2.2 * shade for shift in (16, 8, 0))] * 3

        points = [point for triangle, _ in node.triangles for point in triangle]
        attributes = {"POSITION": self.add_numbers(list(points)), "COLOR_0": self.add_numbers(colours)}
        item: dict[str, Any] = {"name": node.name, "translation": node.at,
                                "mesh": self.add("meshes", {"primitives": [{"attributes": attributes, "material": 0}]})}
        if node.children:
            item["children"] = [self.add_node(child) for child in node.children]

        self.node_numbers[node.name] = self.add("nodes", item)
        return self.node_numbers[node.name]

    def add_clip(self, name: str, clip: Clip) -> None:
        seconds, joints = clip
        samplers, channels = [], []
        for joint, angles in joints.items():
            halves = [math.radians(angle) / 2 for angle in [*angles, angles[0]]]
            channels.append({"sampler": len(samplers), "target": {"node": self.node_numbers[joint], "path": "rotation"}})
            samplers.append({"input": self.add_numbers([(seconds * step / len(angles),) for step in range(len(halves))]),
                             "output": self.add_numbers([(math.sin(half), 0, 0, math.cos(half)) for half in halves])})

        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def glb_of(root: Node, clips: dict[str, Clip]) -> bytes:
    glb = Glb()
    top = glb.add_node(root)
    for name, clip in clips.items():
        glb.add_clip(name, clip)

    text = json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [top]}], "buffers": [{"byteLength": len(glb.data)}],
                       "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
                       **{key: items for key, items in glb.json.items() if items}}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(glb.data), b"BIN") + glb.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main(folder: Path) -> None:
    models = {"keeper": keeper(), "sheep": sheep(), **{name: (Node(name, triangles), {}) for name, triangles in props().items()}}
    for name, (root, clips) in models.items():
        (folder / f"{name}.glb").write_bytes(glb_of(root, clips))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
