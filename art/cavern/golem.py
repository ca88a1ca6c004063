"""The boss: loose boulders held together by magma, with crystals growing from its back. Also what it throws."""
from dataclasses import dataclass, replace
from math import atan2, degrees
from typing import Sequence

from pen import Point

from .cell import Cell, Spot, moved, placed
from .clips import Frame, Sprite, loop, once, timed
from .particles import puff, twinkle

TORSO = ((-11, -7), (-5, -11), (6, -11), (12, -6), (11, 3), (6, 10), (-5, 10), (-10, 3))
HIPS = ((-7, -3), (7, -3), (6, 3), (0, 5), (-6, 3))
SHOULDER = ((-6, -2), (-3, -6), (3, -6), (6, -2), (5, 4), (-5, 4))
JOINT = ((-3, -2), (0, -4), (3, -2), (3, 2), (0, 4), (-3, 2))
FIST = ((-7, -3), (-2, -6), (4, -6), (6, -3), (6, 3), (4, 6), (-2, 5), (-7, 3))
FOOT = ((-4, -3), (-2, -5), (3, -4), (4, 0), (6, 1), (6, 4), (-5, 4))
CRACKS = (((3, 1), (-1, 3), (-2, 6), (-5, 7)), ((4, 1), (7, -1), (10, 0)), ((4, 2), (5, 6), (3, 8)))
CHIPS = (((-9, -1), (-5, 0), (-3, -2)), ((-3, -9), (-2, -6)), ((-1, 8), (1, 8)))
CRYSTALS = ((-10, -8, -130, 13), (1, -10, -80, 9), (-5, -9, -105, 14))  # Root, direction and length.
HEADS = {
    False: "..566665.... .56655555... 45555555555. 445666655666 4441111441k3 344kzZZ4kzZ3 3444kzz44z43 .34444444443 "
           ".33k4k4k4k3. ..33333333..",
    True: "..566665.... .56655555... 445666655666 4441111441k3 344kzZZ4kzZ3 344444444443 .34k5kk5kk5. .3kkmxxmk... "
          ".3kmxzzxm... .33k5kk5kk5. ..344444443. ...3333333..",
}
HEATS = ("1223", "mroy", "royY", "oyYw")  # From dead to white hot.
NEAR, FAR = "345", "234"

Piece = tuple[float, float, float]  # Where it is, and its turn.


@dataclass(frozen=True)
class Pose:
    x: int = 0
    sink: int = 0
    lean: int = 0  # Degrees.
    near: Spot = (-13, -13)  # The fists.
    far: Spot = (14, -14)
    feet: tuple[Spot, Spot] = ((-6, 0), (6, 0))
    heat: int = 2
    roar: bool = False


def boulder(c: Cell, corners: Sequence[Point], piece: Piece, ramp: str = NEAR, scale: float = 1) -> None:
    shape = c.polygon(*placed(corners, piece[:2], piece[2], scale))
    c.solid(shape, ramp, 3, "k")
    if ramp == NEAR:
        body = shape < 0
        c.paint(body & ~moved(body, 0, 1) & (c.x < piece[0] + 2) & (c.y < piece[1]), "6")


def crystal(c: Cell, root: Point, angle: float, length: float, ramp: str, width: float = 2.6) -> None:
    """`ramp` has four colours."""
    tip, neck = (length, 0), length - width * 1.4
    whole = c.polygon(*placed(((0, -width * 0.7), (neck, -width), tip, (neck, width), (0, width * 0.7)), root, angle))
    c.solid(whole, ramp[1] * 3, edge=ramp[0])
    c.flat(c.polygon(*placed(((0, -width * 0.7), (neck, -width), tip, (neck, 0.4), (0, 0.4)), root, angle)), ramp[2])
    c.paint((whole < 0) & (c.line(*[(*at, 0.6) for at in placed(((neck - 2, -1), tip), root, angle)]) < 0), ramp[3])


def skeleton(p: Pose) -> dict[str, Piece]:
    """Every boulder, from back to front."""
    hips = p.x, p.sink - 13
    torso, head, far, near = placed(((0, -12), (5, -20), (9, -18), (-10, -18)), hips, p.lean)

    def arm(name: str, shoulder: Point, fist: Spot) -> dict[str, Piece]:
        elbow = (shoulder[0] + fist[0]) / 2 - 2, (shoulder[1] + fist[1]) / 2
        aim = degrees(atan2(fist[1] - elbow[1], fist[0] - elbow[0]))
        return {f"{name} joint": (*elbow, aim), f"{name} shoulder": (shoulder[0], shoulder[1], p.lean),
                f"{name} fist": (*fist, aim)}

    def leg(name: str, hip: int, foot: Spot) -> dict[str, Piece]:
        return {f"{name} knee": ((p.x + hip + foot[0]) / 2, (hips[1] - 7 - foot[1]) / 2, 0),
                f"{name} foot": (foot[0], -5 - foot[1], 0)}

    front = arm("near", near, p.near)
    fist = front.pop("near fist")  # Only the fist passes in front of the face.
    return {**arm("far", far, p.far), **leg("far", 4, p.feet[1]), "hips": (*hips, 0), **leg("near", -4, p.feet[0]),
            "torso": (torso[0], torso[1], p.lean), **front, "head": (head[0], head[1], 0), "near fist": fist}


def assemble(pieces: dict[str, Piece], heat: int, roar: bool = False, bound: bool = True) -> Cell:
    c, glow = Cell(), HEATS[heat]
    for name, piece in pieces.items():
        side, _, kind = name.rpartition(" ")
        at, turn = piece[:2], piece[2]
        ramp = FAR if side == "far" else NEAR
        if kind == "joint" and bound:
            c.solid(c.line(*[(*pieces[f"{side} {part}"][:2], 2.2) for part in ("shoulder", "joint", "fist")]), glow)
        if kind == "torso":
            for x, y, angle, length in CRYSTALS:
                crystal(c, placed([(x, y)], at, turn)[0], angle + turn, length, glow)
            boulder(c, TORSO, piece)
            for crack in CRACKS:
                c.stroke(placed(crack, at, turn), glow[1])
            for chip in CHIPS:
                c.stroke(placed(chip, at, turn), "3")
            core = placed([(4, 2)], at, turn)[0]
            for radius, colour in zip((4, 3.1, 2.2, 1.2), glow):
                c.flat(c.polygon(*placed(((-1, 0), (0, -1.2), (1, 0), (0, 1.2)), core, 0, radius)), colour)
        elif kind == "head":
            head = Cell()
            lit = str.maketrans("xzZ", HEATS[min(heat, 2)][1:])
            head.stamp(HEADS[roar].translate(lit), at[0] - 5, at[1] - 6)
            c.solid(0.5 - head.drawn(), NEAR, edge="k")
            c.add(head)
        else:
            boulder(c, {"hips": HIPS, "shoulder": SHOULDER, "fist": FIST, "foot": FOOT}.get(kind, JOINT), piece, ramp)
        if kind == "fist":
            c.stroke(placed(((-4, -3), (-3, 0), (-4, 2)), at, turn), glow[1])
            for knuckle in (-2.5, 1.5):
                gap = placed(((2, knuckle), (5, knuckle)), (at[0] - 0.5, at[1] - 0.5), turn)
                c.stroke(gap, "2" if ramp == NEAR else "1")
        if name == "near shoulder":
            c.stroke(placed(((-3, -3), (-1, -1), (-2, 1)), at, turn), "3")
    return c


def figure(p: Pose) -> Cell:
    return assemble(skeleton(p), p.heat, p.roar)


def draw(p: Pose) -> Cell:
    return figure(p).ink()


def run(step: int) -> Frame:
    stride = ((8, 0), (4, 0), (0, 0), (-5, 0), (-9, 1), (-5, 4), (1, 5), (7, 3))
    sink, swing = (1, 2, 0, -1)[step % 4], (-5, -4, 0, 4, 6, 4, 0, -4)[step]
    pose = Pose(0, sink, 10, (swing - 10, sink - 14), (15 - swing, sink - 15), (stride[step], stride[(step + 4) % 8]))
    return Frame(draw(pose), 95, event="" if step % 4 else "step")


def punch() -> list[Frame]:
    wide = ((-9, 0), (8, 0))
    wound = Pose(-3, 2, -18, (-27, -27), (11, -23), wide, 3)
    struck = Pose(5, 3, 24, (31, -15), (4, -14), wide, 3, True)
    streak = Cell()
    for radius, colour in ((9, "o"), (7.5, "Y"), (5, "w")):
        streak.flat(streak.line((2, -20, 1), (32, -15, radius)), colour)
    ring = Cell()
    ring.smear((28, -15), (14, 14), -80, 70, 3, "oyY")
    reach = (10, -26, 30, 24)
    return [Frame(draw(Pose(-1, 1, -6, (-19, -17), (13, -18), wide)), 120),
            Frame(draw(replace(wound, lean=-13, near=(-24, -24), heat=2)), 120),
            Frame(twinkle(draw(wound), -31, -31, 4), 160), Frame(draw(replace(wound, x=-4, near=(-29, -26))), 100),
            Frame(streak.add(draw(struck)), 60, reach),
            Frame(ring.add(draw(replace(struck, near=(32, -15)))), 100, reach),
            Frame(draw(replace(struck, near=(28, -13), heat=2, roar=False)), 180),
            Frame(draw(Pose(2, 2, 12, (8, -12), (14, -14), wide)), 110), Frame(draw(Pose(0, 1, 4, (-8, -12))), 100)]


def slam() -> list[Frame]:
    wide = ((-9, 0), (7, 0))
    high = Pose(-1, -2, -14, (-11, -50), (5, -52), wide, 3, True)
    down = Pose(2, 5, 36, (15, -7), (25, -7), wide, 3, True)
    arc = Cell()
    arc.smear((4, -22), (30, 32), -100, 40, 13, "oYw")

    def landed(age: int) -> Cell:
        c = draw(replace(down, heat=3 if age < 2 else 2, roar=age < 2))
        return c.add(puff(age, -5, 1.4), 33 + 2 * age).add(puff(age, -4, 1.1), 5 - 3 * age)

    reach = (4, -18, 32, 18)
    return [Frame(draw(Pose(0, 3, 8, (-11, -9), (15, -10), wide)), 120),
            Frame(draw(Pose(0, 0, -5, (-19, -35), (18, -38), wide)), 100), Frame(draw(high), 160),
            Frame(draw(replace(high, lean=-19, near=(-16, -49), far=(0, -53))), 140),
            Frame(arc.add(draw(Pose(1, 1, 18, (19, -24), (26, -28), wide, 3, True))), 50),
            Frame(landed(1), 90, reach, "slam"), Frame(landed(2), 90), Frame(landed(4), 220),
            Frame(draw(Pose(1, 3, 16, (0, -10), (18, -11), wide)), 130)]


def roar() -> list[Frame]:
    def bellow(step: int) -> Cell:
        c = draw(Pose(step % 2, -1, -10, (-23, -33 - step % 2), (21, -42 + step % 2), ((-8, 0), (7, 0)), 3, True))
        for radius in (9 + step % 3 * 4, 21 + step % 3 * 4):
            c.smear((5, -30), (radius, radius), -25, 45, 2, "oyY")
        return c

    hunched = Pose(0, 3, 16, (-3, -14), (13, -15))
    return [Frame(draw(replace(hunched, sink=1, lean=8)), 120), Frame(draw(hunched), 200),
            *timed(80, map(bellow, range(9))), Frame(draw(Pose(0, 0, -3, (-17, -19), (17, -21))), 140)]


def crumble() -> list[Frame]:
    """It shudders and flares; then each boulder drops in its turn to the heap, and the heap goes cold."""
    reeling = Pose(-1, 0, -12, (-22, -28), (19, -32), heat=3, roar=True)
    heap = {"far joint": (19, -5, 40, 1), "far shoulder": (11, -11, 50, 2), "far fist": (25, -7, 0, 0),
            "far knee": (6, -5, 30, 2), "hips": (-2, -6, 0, 2), "near knee": (-14, -5, 60, 2),
            "torso": (-2, -12, -20, 3), "head": (13, -5, 0, 4), "near joint": (-28, -5, 0, 1),
            "near shoulder": (-11, -6, -20, 2), "near fist": (-21, -7, 180, 0)}
    frames = [Frame(figure(reeling).flash().ink(), 70)]
    frames += timed(80, (draw(replace(reeling, x=step % 2 * 2 - 2, heat=3 - step % 2)) for step in range(5)))
    for step in range(1, 11):
        pieces = skeleton(reeling)
        for name, (x, y, turn, delay) in heap.items():
            time, start = min(1, max(0, (step - delay) / 3)), pieces[name]
            pieces[name] = (start[0] + (x - start[0]) * time, start[1] + (y - start[1]) * time ** 2,
                            start[2] + (turn - start[2]) * time)
        c = assemble(pieces, 3 if step < 4 else 2 if step < 8 else 1 if step < 10 else 0, step < 6, False).ink()
        for x, landing in ((-24, 3), (27, 3), (-9, 5), (8, 5)):
            if 0 <= step - landing < 5:
                c.add(puff(step - landing, -5, 1.5), x)
        frames.append(Frame(c, 90 if step < 10 else 220))
    return frames


def golem() -> Sprite:
    breaths = ((0, 0, 2), (0, 0, 2), (1, 0, 2), (1, 1, 1), (1, 1, 1), (0, 1, 2))
    struck = Pose(-2, 1, -10, (-18, -17), (13, -21), heat=3, roar=True)
    return {
        "idle": loop(*timed(170, (draw(Pose(0, sink, 0, (-13, lag - 13), (14, lag - 14), heat=heat))
                                  for sink, lag, heat in breaths))),
        "run": loop(*map(run, range(8))),
        "jump": once(Frame(draw(Pose(0, -3, 0, (-15, -14), (15, -15), ((-4, 0), (4, 0)))), 100),
                     Frame(draw(Pose(0, -2, -4, (-18, -19), (18, -25), ((-6, 0), (7, 5)))), 150)),
        "fall": loop(*timed(110, (draw(Pose(0, -1, 6, (-19, -38 - flail), (21, -39 + flail), ((-7, 2), (7, 0)), 3))
                                  for flail in (0, 1)))),
        "attack": once(*punch()),
        "slam": once(*slam()),
        "roar": once(*roar()),
        "hurt": once(Frame(figure(struck).flash().ink(), 50), Frame(draw(struck), 110),
                     Frame(draw(Pose(-1, 1, -4, (-15, -14), (14, -17))), 90)),
        "die": once(*crumble()),
    }


def shockwave() -> Sprite:
    def wave(step: int) -> Cell:
        c = Cell()
        for index, (x, length) in enumerate(((-6, 5), (-2, 8), (2, 12))):
            crystal(c, (x, 0), -72, length + (0, 1, 0, -1)[(step + index) % 4], HEATS[2 + (index == 2)], 2.3)
        c.erase(c.y > -1).ink("m")
        for index in range(3):
            age = (step + index) % 4
            c.stroke([(1 - index * 3 - age, -12 + index * 2 - age)], "Yyor"[age])
        return c

    return {"idle": loop(*timed(60, map(wave, range(4))))}


def rock() -> Sprite:
    def tumble(angle: int) -> Cell:
        c = Cell()
        c.solid(c.polygon(*placed(((-5, -1), (-2, -4.6), (3, -4), (5, 1), (2, 4.6), (-3, 4)), (0, 0), angle)), "456", 2)
        c.stroke(placed(((-3, 1), (-1, 2), (1, 0), (3, 1)), (-0.5, -0.5), angle), "r")
        c.stroke(placed(((-1, 2), (0, 1)), (-0.5, -0.5), angle), "y")
        c.stroke(placed(((-1, -2), (0, -2)), (-0.5, -0.5), angle), "3")
        return c.ink()

    return {"idle": loop(*timed(70, map(tumble, range(0, 360, 45))))}
