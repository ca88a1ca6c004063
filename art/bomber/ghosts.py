"""The three who haunt the gardens. Each has its own outline, so that they differ by more than colour."""
from dataclasses import dataclass, replace
from math import pi, sin

import numpy as np
from PIL import Image

from cavern.cell import Spot, ahead
from cavern.particles import puff, twinkle
from pen import join, melt

from .pixels import DOWN, LEFT, RIGHT, UP, WAYS, Pixels, figure, sheet

RAMPS = {"ghost": "FHJ", "stalker": "MRQ", "drifter": "EZu"}
SMOKE = {"ghost": "Ciw", "stalker": "pPq", "drifter": "vVU"}
FACES = {
    "ghost": {
        "calm": ".kk....... .wk....kk. .kk....wk. .kk....kk. q........q ...kkkk... ....kPP... .....Pp...",
        "boo": ".kk....kk. .wk....wk. .kk....kk. ...kkkk... ..kkkkkk.. ..kkkkkk.. ..kkPPkk.. ...kPPk...",
        "shut": ".......... .k......k. ..kk..kk.. .k......k. .......... ....kk.... ....kk....",
    },
    "stalker": {
        "calm": "kk......kk YYkk..kkYY YYYk..kYYY .YYk..kYY. .......... k........k .kwkkkkwk. ..wkkkkw..",
        "boo": "kk......kk wwkk..kkww .YYY..YYY. .......... .kwkwwkwk. .kwkkkkwk. .kkkkkkkk. .kkwPPwkk. ..kkkkkk..",
        "shut": ".......... kk......kk ..kk..kk.. kk......kk .......... .kkkkkkkk. .kwwkwwwk. ..kkkkkk..",
        "scared": "..k....k.. kk......kk .www..www. wwwwkkwwww wwkw..wkww .www..www. .......... ..kkkkkk.. .kkkPPkkk.",
    },
    "drifter": {
        "calm": "...IIII... .IIkkkkII. IkkkkkkkkI IkiCkkiCkI IkiikkiikI IkCCkkCCkI .IkkkkkkI. ..IIkkII..",
        "boo": "...IIII... .IIkkkkII. IwikkkkiwI IkwwkkwwkI IkkkkkkkkI IkkkiikkkI IkkiwwikkI .IkkiikkI. ..IIIIII..",
        "shut": "...IIII... .IIkkkkII. IkkkkkkkkI IkCkkkkCkI IkkikkikkI IkCkkkkCkI .IkkkkkkI. ..IIkkII..",
    },
}
BOB = (0, -1, -1, 0)


@dataclass(frozen=True)
class Pose:
    way: Spot = DOWN
    step: int = 0
    face: str = "calm"
    reach: int = 0  # How far it has lunged the way that it faces.
    rise: int = 0
    squash: int = 0
    trail: float = 0  # How far the hem streams behind.
    arms: int = 0  # How high they are raised.


def drape(c: Pixels, kind: str, p: Pose, side: int) -> None:
    """A dome over a hem: scalloped for the ghost, and torn into points for the stalker."""
    top = 11 + p.squash
    x = c.x + side * p.trail * np.clip((c.y - 13) / 6, 0, 1) ** 2
    phase = (x / (4.67 if kind == "stalker" else 5.6) + p.step / 4) % 1
    hem = 17 + 4.4 * np.abs(phase - 0.5) * 2 if kind == "stalker" else 18 + 2.6 * np.sin(phase * pi)
    width = 7 - 0.13 * (kind == "stalker") * np.maximum(0, c.y - 14)
    skirt = np.where((c.y > top) & (c.y < hem), np.abs(x) - width, 1)
    if kind == "stalker":
        for left, mirror in ((-5, False), (1, False)) if side else ((-7, False), (3, True)):
            c.stamp("w... wY.. YYy. YYyo .yyo", left, top - 9, mirror)
    c.solid(join(c.disc(0, top, 7.1), skirt), RAMPS[kind], 2)
    if kind == "ghost":
        c.stamp(("JH. .JH", ".J. .JH")[p.step // 2 % 2], -2, top - 9)


def wraith(c: Pixels, p: Pose, side: int) -> None:
    top, wave = 9 + p.squash, [sin(p.step * pi / 2 - knot * 1.4) for knot in range(3)]
    if side:
        tail = c.curve((1, top + 3, 4.4), (-1, 17 + wave[0] / 2, 2.8), (-5.5, 18 + wave[1], 1.7),
                       (-8.4, 15 + 1.5 * wave[2], 0.7))
    else:
        tail = c.curve((0, top + 3, 4.8), (wave[0] - 1, 16.5, 2.8), (wave[1] + 1, 20, 1.6), (5.5 + wave[2], 19, 0.7))
    peak = c.line((side, top - 2, 3.6), (-3 - side + wave[0] / 2, top - 6.2, 0.7))
    c.solid(melt(0.4, c.disc(side, top + 0.5, 6, 0.95), tail, peak), RAMPS["drifter"], 2)


def face(kind: str, p: Pose) -> str:
    """From the side it is two columns narrower."""
    dropped = (4, 8) if kind == "drifter" else (4, 5) if p.face in ("calm", "boo") else (0, 9)
    return " ".join("".join(letter for x, letter in enumerate(row) if not p.way[0] or x not in dropped)
                    for row in FACES[kind][p.face].split())


def body(kind: str, p: Pose) -> Pixels:
    side, c = abs(p.way[0]), figure()
    if kind == "drifter":
        wraith(c, p, side)
    else:
        drape(c, kind, p, side)
    ramp, top = RAMPS[kind], (6 if kind == "drifter" else 8) + p.squash
    if p.arms:
        for x in (7,) if side else (-7, 7):
            c.solid(c.line((x * 0.8, 14, 1.5), (x * (1 if side else 1.25), 14 - p.arms, 1.6)), ramp)
    elif kind == "drifter" and not side:
        for x in (-7, 4):
            c.stamp(".uZ uZE Z.E", x, 14 + p.step % 2, x > 0)
    elif side and kind != "drifter":
        c.stamp(f"{ramp[0]}..{ramp[0]} .{ramp[0] * 2}.", -4, 14 + p.step % 2)
    if p.way != UP:
        c.stamp(face(kind, p), -1 if side else -5, top)
    else:
        c.stamp(".z....z. .z....z. z..z..z. ...z...z".replace("z", ramp[0]) if kind != "drifter" else
                "...E.... ....E... ....E... ...E....", -4, top + 5 - 4 * (kind == "drifter"))
    c.ink("I" if kind == "drifter" else "k")
    if kind == "drifter":  # The face and outline stay nearly solid, so that it can be seen over a crate.
        red, green = np.asarray(c.image)[..., 0], np.asarray(c.image)[..., 1]
        cloth = red > np.maximum(green, 100)
        alpha = np.where(cloth, np.clip(250 - 7 * c.y, 150, 215), 235)
        c.image.putalpha(Image.fromarray((alpha * c.drawn()).astype(np.uint8)))
    placed = figure()
    placed.add(c, side * p.reach, p.rise + max(-1, min(2, p.way[1] * p.reach)))
    return placed.mirrored(p.way == LEFT)


def grounded(c: Pixels, p: Pose) -> Pixels:
    return c.shadowed((p.way[0] * p.reach, 22), 6 + p.rise, 2)


def draw(kind: str, p: Pose) -> Pixels:
    return grounded(body(kind, p), p)


def idle(kind: str) -> Image.Image:
    return sheet(*[[draw(kind, Pose(way, step, rise=BOB[step])) for step in range(4)] for way in WAYS])


def walk(kind: str) -> Image.Image:
    return sheet(*[[draw(kind, Pose(way, step, rise=-(step % 2), squash=step % 2 * (kind == "ghost"), trail=2))
                    for step in range(4)] for way in WAYS])


def attack(kind: str) -> Image.Image:
    poses = (Pose(face="shut", reach=-1, squash=1), Pose(step=1, face="shut", reach=-2, squash=3),
             Pose(step=2, face="boo", reach=2, trail=3, arms=5), Pose(step=3, face="boo", reach=1, trail=1, arms=2))
    rows = [[draw(kind, replace(p, way=way)) for p in poses] for way in WAYS]
    for row in rows:
        for x in (-11, 8):
            row[2].stamp("w.. .w. ..Y", x, 2, x > 0)
    return sheet(*rows)


def hurt(kind: str) -> Image.Image:
    def frames(way: Spot) -> list[Pixels]:
        p = Pose(way, face="shut", reach=-1, arms=3)
        white = body(kind, p)
        white.paint(white.inside(), "w")
        return [grounded(white, p), draw(kind, replace(p, squash=2, arms=1))]

    return sheet(*map(frames, WAYS))


def die(kind: str) -> Image.Image:
    """It swells and pops, and a small spirit floats off."""
    frames = [draw(kind, Pose(face="shut", arms=5, rise=-1)), draw(kind, Pose(step=1, face="shut", squash=3, arms=1)),
              draw(kind, Pose(step=2, face="boo", arms=6, rise=-1))]
    for age in range(5):
        c = figure()
        if not age:
            c.solid(c.disc(0, 13, 9), RAMPS[kind][1:] + "w", 2)
            c.flat(c.disc(0, 13, 6.5), "w")
        else:
            c.add(puff(age, 0, (0, 2.2, 2, 1.8, 1.3)[age], SMOKE[kind]), 0, 14)
        if 0 < age < 4:
            c.stamp(".www. wkwkw wwwww .ww8. ..w8. .8...", -2, 13 - 4 * age, age == 2)
            for angle in range(45, 360, 90):
                twinkle(c, *ahead((0, 13), angle, 8 + age), 2 - age // 2)
        frames.append(c)
    return sheet(frames)


def flee(kind: str) -> Image.Image:
    def frame(way: Spot, step: int) -> Pixels:
        c = draw(kind, Pose(RIGHT if way == LEFT else way, step, "scared", rise=-(step % 2), trail=3,
                            arms=(5, 2)[step % 2]))
        for x in (-10,) if way[0] else (-10, 8):
            c.stamp(".W WD Da", x + (step % 2) * (1 if x > 0 else -1), 2 + step % 2 * 2, x > 0)
        return c.mirrored(way == LEFT)

    return sheet(*[[frame(way, step) for step in range(4)] for way in WAYS])
