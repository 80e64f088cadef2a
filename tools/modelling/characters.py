"""The animated models. They face -Z, and each joint is a rigid node."""

from .shapes import DARK_WOOD, GOLD, SOOT, Clip, Node, ball, box, joined, lathe, turned

Character = tuple[Node, dict[str, Clip]]

CLOAK, SKIN, HAT, BOOT, WOOL = 0xD1503C, 0xF1C7A0, 0x31568C, 0x4A3526, 0xF4EFE4


def limb(name: str, length: float, width: float, colour: int, end: Node) -> Node:
    bone = box((width, length, width), (0, -length / 2, 0), colour)
    end.at = (0, -length, 0)
    return Node("upper_" + name, bone, children=[Node("lower_" + name, bone, (0, -length, 0), [end])])


def stride(seconds: float, reach: float, lean: float) -> Clip:
    """Two steps."""
    thigh = [38 * reach, 0, -32 * reach, 12 * reach]
    shin = [-8 * reach, -6, -25 * reach, -70 * reach]
    return seconds, {
        "body": [-lean, -lean - 3] * 2, "scarf": [-45 * reach, -62 * reach] * 2, "hat_tip": [30, 48] * 2,
        "upper_left_arm": [-35 * reach, 0, 35 * reach, 0], "lower_left_arm": [25, 35, 50, 35],
        "upper_right_arm": [35 * reach, 0, -35 * reach, 0], "lower_right_arm": [50, 35, 25, 35],
        "upper_left_leg": thigh, "lower_left_leg": shin,
        "upper_right_leg": thigh[2:] + thigh[:2], "lower_right_leg": shin[2:] + shin[:2]}


def keeper() -> Character:
    hat = lathe([(0.3, 0, HAT), (0.28, 0.38, HAT), (0.36, 0.21, HAT), (0.43, 0.19, GOLD), (0.62, 0.1, HAT),
                 (0.66, 0, HAT)], 8)
    tip = Node("hat_tip", lathe([(-0.04, 0.11, HAT), (0.3, 0, HAT)], 8), (0, 0.6, 0))
    eyes = joined([box((0.04, 0.07, 0.04), (x, 0.2, -0.2), SOOT) for x in (-0.08, 0.08)])
    hair = ball(0.245, (0, 0.18, 0.05), DARK_WOOD)
    coat = lathe([(-0.14, 0, CLOAK), (-0.14, 0.34, CLOAK), (-0.08, 0.325, GOLD), (0.44, 0.19, CLOAK),
                  (0.46, 0.23, GOLD), (0.55, 0.17, GOLD), (0.55, 0, GOLD)], 8)
    pack = box((0.3, 0.28, 0.16), (0, 0.2, 0.27), DARK_WOOD)

    body = Node("body", coat + pack, (0, 0.66, 0), [
        Node("head", ball(0.23, (0, 0.18, 0), SKIN) + hair + hat + eyes, (0, 0.52, 0), [tip]),
        Node("scarf", box((0.11, 0.44, 0.03), (0, -0.22, 0), GOLD), (-0.1, 0.52, 0.2))])
    for side, x in (("left", -1), ("right", 1)):
        arm = limb(side + "_arm", 0.22, 0.11, CLOAK, Node(side + "_hand", ball(0.07, (0, -0.03, 0), SKIN)))
        foot = Node(side + "_foot", box((0.15, 0.1, 0.25), (0, -0.01, -0.04), BOOT))
        leg = limb(side + "_leg", 0.3, 0.12, HAT, foot)
        arm.at, leg.at = (x * 0.27, 0.42, 0), (x * 0.12, 0, 0)
        body.children += [arm, leg]

    return body, {
        "idle": (2.4, {"body": [0, -2], "upper_left_arm": [4, -4], "lower_left_arm": [10, 16],
                       "scarf": [-38, -46], "hat_tip": [32, 38]}),
        "walk": stride(0.56, 1, 6),
        "run": stride(0.42, 1.4, 14),
        "jump": (0.4, {"upper_left_arm": [110, 120], "upper_left_leg": [55, 50], "lower_left_leg": [-70, -65],
                       "upper_right_leg": [-20, -25], "lower_right_leg": [-40, -45], "scarf": [-110, -125],
                       "upper_right_arm": [-40, -50]}),
        "cheer": (0.6, {"body": [4, -4], "upper_left_arm": [175, 140], "lower_left_arm": [0, 35],
                        "scarf": [-40, -60], "hat_tip": [20, 45]}),
    }


def sheep() -> Character:
    head = box((0.19, 0.2, 0.26), (0, 0, -0.1), SOOT) + box((0.36, 0.05, 0.07), (0, 0.06, 0), SOOT)
    body = Node("body", ball(0.3, (0, 0.12, 0), WOOL, (1, 1.35), 0.1), (0, 0.3, 0),
                [Node("head", head, (0, 0.24, -0.36))])
    swings: dict[str, list[float]] = {"head": [6, -6]}
    for number, (x, z) in enumerate([(-1, -1), (1, -1), (1, 1), (-1, 1)]):
        body.children.append(Node(f"leg_{number}", box((0.08, 0.3, 0.08), (0, -0.15, 0), SOOT), (x * 0.14, 0, z * 0.2)))
        swings[f"leg_{number}"] = [22, -22] if number % 2 else [-22, 22]

    return body, {"trot": (0.6, swings)}


def wraith() -> Character:
    robe, hem, fire = 0x4B4178, 0x2A2447, 0x7DFFB8
    hood = lathe([(0, 0.2, robe), (0.2, 0.33, robe), (0.48, 0.27, robe), (0.8, 0, robe)], 7)
    face = box((0.34, 0.3, 0.1), (0, 0.28, -0.27), 0x08060F)
    eyes = joined([turned(box((0.1, 0.05, 0.04), (0, 0, 0), fire), "z", side * 18, (side * 0.085, 0.3, -0.32))
                   for side in (-1, 1)])
    tail = lathe([(-0.85, 0, hem), (-0.35, 0.3, hem), (0.05, 0.44, hem)], 7, roughness=0.2)
    chest = lathe([(-0.5, 0, hem), (-0.55, 0.56, hem), (0.25, 0.4, robe), (0.45, 0.15, robe)], 7, roughness=0.12)

    body = Node("body", chest, (0, 1.4, 0), [
        Node("head", hood + face, (0, 0.35, 0), [Node("eyes", eyes, glow=fire)]), Node("tail", tail, (0, -0.45, 0))])
    for side, x in (("left", -1), ("right", 1)):
        sleeve = lathe([(-0.65, 0, hem), (-0.7, 0.2, hem), (0, 0.1, robe), (0.08, 0, robe)], 5)
        claw = Node(side + "_claw", lathe([(-0.3, 0, fire), (0, 0.07, fire)], 4), (0, -0.66, 0), glow=fire)
        body.children.append(Node(side + "_arm", sleeve, (x * 0.42, 0.2, 0), [claw]))

    return body, {
        "drift": (2.2, {"body": [-3, -8], "tail": [-25, -5], "left_arm": [12, 28], "right_arm": [28, 12]}),
        "chase": (0.7, {"body": [-16, -21], "tail": [-45, -20], "left_arm": [90, 112], "right_arm": [112, 90]}),
    }


def models() -> dict[str, Character]:
    return {"keeper": keeper(), "sheep": sheep(), "wraith": wraith()}
