#!/usr/bin/env python3
"""Writes the showcase's textures and icons. They are grey, so that materials and the HUD can tint them.

Usage: make_textures.py FOLDER
"""

import math
import random
import struct
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

# Gives the brightness and the alpha at a place. All four go from 0 to 1, and Y goes down.
Picture = Callable[[float, float], tuple[float, float]]


def masonry(columns: int, rows: int) -> Picture:
    """Courses of bevelled stones, each with its own shade. It tiles."""
    def at(x: float, y: float) -> tuple[float, float]:
        row, down = divmod(y * rows, 1)
        column, across = divmod((x * columns + row * 0.5) % columns, 1)
        stone = random.Random(row * columns + column)
        shade = stone.uniform(0.76, 0.95) + stone.uniform(-0.06, 0.06) * (across - 0.5)

        sideways, upright = min(across, 1 - across) / columns, min(down, 1 - down) / rows
        corner = 0.022
        edge = corner - math.hypot(max(corner - sideways, 0), max(corner - upright, 0))
        if edge < 0.004:
            return 0.56, 1
        if edge < 0.012:
            return shade + (0.05 if down < 0.5 else -0.08), 1
        return shade, 1

    return at


def heart(x: float, y: float) -> tuple[float, float]:
    across = abs(x - 0.5)
    in_lobe = math.hypot(across - 0.21, y - 0.34) < 0.25
    in_tip = 0.34 < y and across < min(0.92 - y, 0.39)
    return 1 if x < 0.5 else 0.85, in_lobe or in_tip


def gem(x: float, y: float) -> tuple[float, float]:
    shade = (1 if x < 0.5 else 0.85) - (0 if y < 0.5 else 0.15)
    return shade, abs(x - 0.5) / 0.33 + abs(y - 0.5) / 0.48 < 1


def png_of(picture: Picture, size: int) -> bytes:
    def pixel(column: int, row: int) -> bytes:
        samples = [picture((column + x) / size, (row + y) / size) for x in (0.25, 0.75) for y in (0.25, 0.75)]
        return bytes(round(255 * min(sum(channel) / len(samples), 1)) for channel in zip(*samples))

    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(pixel(column, row) for column in range(size)) for row in range(size))
    grey_with_alpha = struct.pack(">IIBBBBB", size, size, 8, 4, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", grey_with_alpha) + chunk(b"IDAT", zlib.compress(rows, 9))
            + chunk(b"IEND", b""))


def main(folder: Path) -> None:
    pictures = {"wall": (masonry(3, 6), 256), "floor": (masonry(4, 4), 256), "heart": (heart, 64), "gem": (gem, 64)}
    for name, (picture, size) in pictures.items():
        (folder / f"{name}.png").write_bytes(png_of(picture, size))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
