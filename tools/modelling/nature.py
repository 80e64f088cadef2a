"""Plants, rocks and clouds. The benchmarks time the pine, the boulder and the cloud, so those must not change."""

import random

from .shapes import DARK_WOOD, Node, Triangle, ball, joined, lathe, turned


def pine() -> list[Triangle]:
    leaves = 0x3F8A55
    tiers = [lathe([(y, 0, leaves), (y, radius, 0x2F6B45), (y + 1.4, 0, leaves)], 7, roughness=0.1)
             for y, radius in ((0.7, 1.1), (1.45, 0.85), (2.15, 0.6))]
    return lathe([(0, 0.2, DARK_WOOD), (0.8, 0.15, DARK_WOOD)], 6) + joined(tiers)


def birch(light: int, dark: int) -> list[Triangle]:
    bark = 0xDDD3C0
    crowns = [lathe([(-size, 0, dark), (-size * 0.45, size * 0.9, dark), (size * 0.4, size * 0.85, light),
                     (size, 0, light)], sides, at, roughness=0.16)
              for size, sides, at in ((0.95, 7, (0, 2.6, 0)), (0.62, 5, (0.65, 1.9, 0.2)), (0.55, 6, (-0.6, 2, -0.3)))]
    return lathe([(0, 0.13, bark), (2.2, 0.07, bark)], 5) + joined(crowns)


def tuft(leaf: int, petal: int | None = None) -> list[Triangle]:
    """Blades that lean outwards, with a flower on every other one if there is a colour for it."""
    noise = random.Random(leaf)
    parts = []
    for number in range(5):
        height = noise.uniform(0.28, 0.5)
        blade = lathe([(0, 0.045, leaf), (height, 0, leaf)], 3)
        if petal is not None and number % 2 == 0:
            blade += lathe([(height - 0.06, 0, petal), (height, 0.07, petal), (height + 0.02, 0, petal)], 4)
        parts.append(turned(turned(blade, "x", noise.uniform(8, 28), (0, 0, 0.07)), "y", number * 72))
    return joined(parts)


def peak() -> list[Triangle]:
    rock, snow = 0x4A5490, 0xF4F0FF
    return lathe([(0, 1, rock), (0.28, 0.62, rock), (0.55, 0.33, rock), (0.72, 0.2, snow), (0.95, 0, snow)], 9,
                 roughness=0.26)


def models() -> list[Node]:
    puffs = ((1.3, (0, 0, 0)), (0.9, (2, -0.3, 0.3)), (1.0, (-1.9, -0.2, -0.2)))
    return [
        Node("pine", pine()),
        Node("birch", birch(0xF0B23E, 0xD07F2A)),
        Node("maple", birch(0xDC5F34, 0xA83C2C)),
        Node("grass", tuft(0x6C9548)),
        Node("flowers", tuft(0x5C8A48, 0xEFE2FF)),
        Node("boulder", ball(0.5, (0, 0.2, 0), 0x9A95A3, (1.3, 1), 0.16)),
        Node("peak", peak()),
        Node("cloud", joined([ball(radius, place, 0xFFFFFF, (1.6, 1.2), 0.08) for radius, place in puffs])),
    ]
