"""Flat-shaded shapes with a colour for each triangle, and the nodes that hold them."""

import math
import random
from dataclasses import dataclass, field

Vector = tuple[float, float, float]
Triangle = tuple[list[Vector], int]

# A ring is a height and a radius. The colour is that of the band which ends at it.
Ring = tuple[float, float, int]

# A length in seconds, and for each joint its angles about X, in degrees, at even steps through the loop.
Clip = tuple[float, dict[str, list[float]]]

WOOD, DARK_WOOD, IRON, SOOT, GOLD = 0xB5834F, 0x6E4A2C, 0x3B3F4A, 0x39322F, 0xE8B64C


@dataclass
class Node:
    name: str
    triangles: list[Triangle] = field(default_factory=list)
    at: Vector = (0, 0, 0)
    children: list["Node"] = field(default_factory=list)
    # The colour of the light that its triangles give off.
    glow: int | None = None


def lathe(rings: list[Ring], sides: int, at: Vector = (0, 0, 0), stretch: tuple[float, float] = (1, 1),
          roughness: float = 0) -> list[Triangle]:
    """Turns a profile, listed from the bottom up, round the Y axis."""
    noise = random.Random(sides * len(rings))

    def corners(height: float, radius: float) -> list[Vector]:
        angles = [(side + 0.5) * math.tau / sides for side in range(sides)]
        reaches = [radius * (1 + noise.uniform(-roughness, roughness)) for _ in angles]
        return [(at[0] + math.sin(angle) * reach * stretch[0], at[1] + height,
                 at[2] + math.cos(angle) * reach * stretch[1])
                for angle, reach in zip(angles, reaches)]

    loops = [corners(height, radius) for height, radius, _ in rings]
    triangles: list[Triangle] = []
    for low, high, (_, _, colour) in zip(loops, loops[1:], rings[1:]):
        for side in range(sides):
            after = (side + 1) % sides
            triangles += [([low[side], low[after], high[after]], colour),
                          ([low[side], high[after], high[side]], colour)]

    return [(points, colour) for points, colour in triangles if len(set(points)) == 3]


def box(size: Vector, at: Vector, colour: int) -> list[Triangle]:
    half, corner = size[1] / 2, math.sqrt(0.5)
    profile = [(-half, 0.0), (-half, corner), (half, corner), (half, 0.0)]
    return lathe([(height, radius, colour) for height, radius in profile], 4, at, (size[0], size[2]))


def ball(radius: float, at: Vector, colour: int, stretch: tuple[float, float] = (1, 1),
         roughness: float = 0) -> list[Triangle]:
    angles = [step * math.pi / 5 for step in range(6)]
    rings = [(-math.cos(angle) * radius, round(math.sin(angle), 6) * radius, colour) for angle in angles]
    return lathe(rings, 8, at, stretch, roughness)


def turned(triangles: list[Triangle], axis: str, degrees: float, at: Vector = (0, 0, 0)) -> list[Triangle]:
    """Turns triangles about the axis "x", "y" or "z", and then moves them."""
    first, second = {"x": (1, 2), "y": (2, 0), "z": (0, 1)}[axis]
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def place(point: Vector) -> Vector:
        result = list(point)
        result[first] = point[first] * cosine - point[second] * sine
        result[second] = point[first] * sine + point[second] * cosine
        return (result[0] + at[0], result[1] + at[1], result[2] + at[2])

    return [([place(point) for point in points], colour) for points, colour in triangles]


def joined(parts: list[list[Triangle]]) -> list[Triangle]:
    return [triangle for part in parts for triangle in part]
