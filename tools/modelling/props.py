"""Things that were built. The benchmarks time the bridge, crate, crystal and lantern, so those must not change."""

from .shapes import DARK_WOOD, GOLD, IRON, SOOT, WOOD, Node, Triangle, box, joined, lathe, turned

EMBER, CLOTH = 0xFF7A24, 0xA82F35


def bridge() -> list[Triangle]:
    planks = [box((2.4, 0.14, 0.44), (0, -0.07, z / 2), WOOD if z % 2 else 0xA3733F) for z in range(-6, 7)]
    posts = [box((0.16, 1.1, 0.16), (x, 0.3, z), DARK_WOOD) for x in (-1.2, 1.2) for z in (-3, 0, 3)]
    rails = [box((0.08, 0.08, 6), (x, 0.68, 0), WOOD) for x in (-1.2, 1.2)]
    return joined(planks + posts + rails)


def crate() -> list[Triangle]:
    edges = [box(size, place, DARK_WOOD) for a in (-0.36, 0.36) for b in (-0.36, 0.36)
             for size, place in (((0.79, 0.1, 0.1), (0, a, b)), ((0.11, 0.82, 0.11), (a, 0, b)),
                                 ((0.1, 0.1, 0.79), (a, b, 0)))]
    return box((0.74, 0.74, 0.74), (0, 0, 0), WOOD) + joined(edges)


def fence() -> list[Triangle]:
    rails = [box((2, 0.1, 0.05), (0, y, 0), WOOD) for y in (0.4, 0.78)]
    return box((0.14, 1.2, 0.14), (-0.93, 0.4, 0), DARK_WOOD) + joined(rails)


def lamp_post() -> Node:
    post = box((0.14, 2.8, 0.14), (0, 1.2, 0), DARK_WOOD) + box((0.8, 0.1, 0.1), (0.25, 2.45, 0), DARK_WOOD)
    cap = lathe([(2.2, 0, IRON), (2.2, 0.21, IRON), (2.4, 0, IRON)], 4, (0.52, 0, 0))
    glass = lathe([(1.92, 0, GOLD), (1.92, 0.11, GOLD), (2.2, 0.16, GOLD)], 4, (0.52, 0, 0))
    return Node("lamp_post", post + cap, children=[Node("glass", glass, glow=0xFFB04E)])


def torch() -> Node:
    """Its flame belongs at the origin, and the wall 0.35 m behind that, along -Z."""
    stick = lathe([(-0.7, 0, IRON), (-0.18, 0.05, DARK_WOOD), (-0.02, 0.13, IRON)], 6)
    bracket = box((0.06, 0.06, 0.35), (0, -0.35, -0.18), IRON) + box((0.2, 0.4, 0.04), (0, -0.35, -0.34), IRON)
    coals = lathe([(-0.02, 0.13, SOOT), (0.08, 0, SOOT)], 6)
    return Node("torch", stick + bracket, children=[Node("coals", coals, glow=EMBER)])


def brazier() -> Node:
    bowl = lathe([(0, 0.36, IRON), (0.12, 0.12, IRON), (0.65, 0.1, IRON), (0.95, 0.46, IRON), (1.02, 0.48, GOLD),
                  (0.95, 0.4, SOOT)], 8)
    coals = lathe([(0.95, 0.4, SOOT), (1.08, 0, SOOT)], 8)
    return Node("brazier", bowl, children=[Node("coals", coals, glow=EMBER)])


def banner() -> list[Triangle]:
    """It hangs from the origin."""
    tails = [box((0.36, 0.4, 0.04), (x, -2.4, 0), CLOTH) for x in (-0.37, 0.37)]
    emblem = lathe([(-0.42, 0, GOLD), (0, 0.3, GOLD), (0.42, 0, GOLD)], 6, (0, -1.1, 0), (1, 0.2))
    return joined([box((1.4, 0.08, 0.08), (0, 0, 0), GOLD), box((1.1, 2.2, 0.04), (0, -1.1, 0), CLOTH), emblem, *tails])


def door() -> list[Triangle]:
    """One leaf, 1.6 m wide and 4 m high, with its hinge at the origin."""
    planks = [box((0.32, 4, 0.14 + number % 2 * 0.03), (0.16 + number * 0.32, 2, 0), (DARK_WOOD, 0x82593A)[number % 2])
              for number in range(5)]
    straps = [box((1.56, 0.14, 0.22), (0.8, y, 0), IRON) for y in (0.6, 2.7)]
    return joined(planks + straps) + box((0.14, 0.26, 0.28), (1.38, 1.5, 0), GOLD)


def portcullis() -> list[Triangle]:
    bars = [lathe([(0, 0, IRON), (0.25, 0.07, IRON), (4, 0.07, IRON)], 4, (x * 0.4, 0, 0)) for x in range(-4, 5)]
    return joined(bars + [box((3.4, 0.1, 0.08), (0, y, 0), IRON) for y in (0.7, 1.6, 2.5, 3.4)])


def roof() -> list[Triangle]:
    slate, dark = 0x3F6C94, 0x335578
    return lathe([(0, 0, SOOT), (0, 1, SOOT), (0.3, 0.72, dark), (0.8, 0.42, slate), (1.3, 0.2, dark),
                  (1.8, 0.02, slate), (1.88, 0.06, GOLD), (2.15, 0, GOLD)], 10)


def campfire() -> Node:
    stone = lathe([(0, 0.18, 0x8A8594), (0.14, 0.14, 0x8A8594), (0.2, 0, 0x9A95A3)], 5, (0.58, 0, 0), roughness=0.2)
    log = turned(lathe([(0, 0.07, DARK_WOOD), (0.62, 0.05, SOOT)], 5), "z", 52, (0.45, 0, 0))
    parts = [turned(stone, "y", step * 40) for step in range(9)] + [turned(log, "y", step * 90) for step in range(4)]
    coals = lathe([(0.02, 0.3, SOOT), (0.14, 0, SOOT)], 6)
    return Node("campfire", joined(parts), children=[Node("coals", coals, glow=EMBER)])


def models() -> list[Node]:
    glass = 0x6FE6F0
    crystal = lathe([(-0.45, 0, glass), (-0.1, 0.26, 0x38B6E0), (0.2, 0.24, glass), (0.55, 0, 0xC9FBFF)], 6)
    lantern = lathe([(-0.3, 0, IRON), (-0.3, 0.09, IRON), (-0.12, 0.11, 0xFFD27A), (-0.11, 0.14, IRON),
                     (0, 0, IRON)], 6)
    return [Node("bridge", bridge()), Node("crate", crate()), Node("crystal", crystal), Node("lantern", lantern),
            Node("fence", fence()), Node("banner", banner()), Node("door", door()), Node("roof", roof()),
            Node("portcullis", portcullis()), lamp_post(), torch(), brazier(), campfire()]
