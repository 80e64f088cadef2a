"""Writes a tree of nodes and its clips as binary glTF."""

import json
import math
import random
import struct
from typing import Any

from .shapes import Clip, Node

GLOW_STRENGTH = 4


def linear(colour: int) -> list[float]:
    return [((colour >> shift & 255) / 255) ** 2.2 for shift in (16, 8, 0)]


class Glb:
    def __init__(self) -> None:
        self.data = b""
        self.json: dict[str, list[Any]] = {
            "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.9}}],
            "nodes": [], "meshes": [], "accessors": [], "bufferViews": [], "animations": [], "extensionsUsed": []}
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
                                      "min": [min(column) for column in columns],
                                      "max": [max(column) for column in columns]})

    def add_glow(self, colour: int) -> int:
        extension = "KHR_materials_emissive_strength"
        self.json["extensionsUsed"] = [extension]
        return self.add("materials", {"pbrMetallicRoughness": {"metallicFactor": 0}, "emissiveFactor": linear(colour),
                                      "extensions": {extension: {"emissiveStrength": GLOW_STRENGTH}}})

    def add_node(self, node: Node) -> int:
        noise = random.Random(node.name)
        colours: list[tuple[float, ...]] = []
        for _, colour in node.triangles:
            shade = noise.uniform(0.93, 1)
            colours += [tuple(channel * shade for channel in linear(colour))] * 3

        points = [point for triangle, _ in node.triangles for point in triangle]
        attributes = {"POSITION": self.add_numbers(list(points)), "COLOR_0": self.add_numbers(colours)}
        primitive = {"attributes": attributes, "material": 0 if node.glow is None else self.add_glow(node.glow)}
        item: dict[str, Any] = {"name": node.name, "translation": node.at,
                                "mesh": self.add("meshes", {"primitives": [primitive]})}
        if node.children:
            item["children"] = [self.add_node(child) for child in node.children]

        self.node_numbers[node.name] = self.add("nodes", item)
        return self.node_numbers[node.name]

    def add_clip(self, name: str, clip: Clip) -> None:
        seconds, joints = clip
        samplers: list[dict[str, int]] = []
        channels = []
        for joint, angles in joints.items():
            halves = [math.radians(angle) / 2 for angle in [*angles, angles[0]]]
            target = {"node": self.node_numbers[joint], "path": "rotation"}
            channels.append({"sampler": len(samplers), "target": target})
            times = self.add_numbers([(seconds * step / len(angles),) for step in range(len(halves))])
            turns = self.add_numbers([(math.sin(half), 0, 0, math.cos(half)) for half in halves])
            samplers.append({"input": times, "output": turns})

        self.add("animations", {"name": name, "samplers": samplers, "channels": channels})


def glb_of(root: Node, clips: dict[str, Clip]) -> bytes:
    glb = Glb()
    top = glb.add_node(root)
    for name, clip in clips.items():
        glb.add_clip(name, clip)

    text = json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [top]}],
                       "buffers": [{"byteLength": len(glb.data)}],
                       **{key: items for key, items in glb.json.items() if items}}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(glb.data), b"BIN") + glb.data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
