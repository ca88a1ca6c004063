"""Pickups, the furniture of a level, and the HUD's icons."""
import numpy as np
from PIL import Image

from .cell import Cell, Mask, moved
from .clips import Frame, Sprite, loop, timed
from .particles import twinkle

COIN = ("..YYyy.. .Yyyyyo. YyyYoyyo YyyYoyyo yyyYoyyo yyyYoyyo .yyyyyo. ..oooo..",
        "...Yyo.. ..Yyyyo. .YyYoyo. .YyYoyo. .yyYoyo. .yyYoyo. ..yyyyo. ...ooo..",
        "...Yo... ...Yyo.. ..Ywyo.. ..Ywyo.. ..yYyo.. ..yYyo.. ...yyo.. ...oo...",
        "...wY... ...wY... ...wY... ...Yy... ...Yy... ...yo... ...yo... ...oo...")
HEART = ".PPP.PPP. PwqPPPPPp PqPPPPPPp PPPPPPPPp .PPPPPPp. ..PPPPp.. ...PPp... ....p...."
EMPTY_HEART = ".444.444. 411141114 412222224 412222224 .4222224. ..42224.. ...424... ....4...."
LANTERN = "...4... ..565.. .45554. 4555443 .4zzz3. .4zzz3. .4zzz3. .4zzz3. .4zzz3. 4555443 ..433.."
FLAMES = (".Y. .Yy YwY YwY yYy", "Y.. yY. YwY YwY yYy", "... .Y. YwY YwY yYy", "..Y .Yy YwY YwY yYy")
LIFT_GEM = "5666666665 54czZZzc43 44czZZzc33 .4cczzcc3. ..333333.."
SIGN = """
    ......tn......
    TTTTTTTTTTTTTt
    Tttttttttttttn
    Ttddtdddtdddtn
    tttttttttttttn
    .tdddtddtddttn
    tttttttttttttn
    nnnnnnnnnnnnnn
    ......dd......
    ......tn......
    ...G..tn......
    ....GgtnG.....
"""


def coin() -> Sprite:
    def draw(view: int, mirror: bool) -> Cell:
        c = Cell()
        c.stamp(COIN[view], -4, -9, mirror)
        return c.ink("m")

    views = ((0, False, 160), (1, False, 80), (2, False, 70), (3, False, 60), (2, True, 70), (1, True, 80))
    return {"idle": loop(*[Frame(draw(view, mirror), ms) for view, mirror, ms in views])}


def heart() -> Sprite:
    def draw(rise: int, shine: int) -> Cell:
        c = Cell()
        c.stamp(HEART, -5, -9 - rise)
        return twinkle(c.ink(), -3, -8 - rise, shine) if shine else c.ink()

    return {"idle": loop(*timed(130, map(draw, (0, 1, 2, 2, 1, 0), (0, 1, 3, 2, 0, 0))))}


def checkpoint() -> Sprite:
    def draw(flame: int | None) -> Cell:
        c = Cell()
        c.stroke([(-5, -27), (-5, -3)], "n", 2)
        c.stroke([(-5, -27), (-5, -3)], "T")
        c.stroke([(-3, -22), (0, -25)], "n")
        c.stamp("TTTTTTTTTTTt nttnnnnnnnnn", -6, -26)
        c.stamp("..5665.. .455544. 45444433", -8, -4)
        c.stroke([(3, -24), (3, -23)], "5")
        c.stamp(LANTERN.replace("z", "1" if flame is None else "o"), 0, -22)
        if flame is None:
            c.stamp("3.. 2.. ... ... .4.", 2, -18)
            return c.ink()
        c.stamp(FLAMES[flame], 2, -18)
        halo = Cell()
        for radius, colour in ((11, "#ffb84020"), (7.5, "#ffb84048")):
            halo.flat(halo.disc(3.5, -15.5, radius + flame % 2 * 0.7), colour)
        halo.add(c.ink()).stroke([(8 + flame % 2, -18 - 2 * flame)], "Yyyo"[flame])
        return halo

    return {"dark": loop(Frame(draw(None), 1000)), "lit": loop(*timed(110, map(draw, range(4))))}


def door() -> Sprite:
    def draw(step: int | None) -> Cell:
        c = Cell()

        def arch(radius: float) -> Mask:
            return (c.line((0, -19, radius), (0, 0, radius)) < 0) & (c.y < 0)

        c.solid(0.5 - arch(12), "345", 2)
        for y in (-6, -12, -18):
            c.paint(arch(12) & (np.abs(c.y - y - 0.5) < 0.5), "2")
        c.paint(arch(12) & (c.line((-10, -28, 0.5), (0, -19, 0.5), (10, -28, 0.5)) < 0), "2")
        c.paint(arch(8.6), "k")
        if step is None:
            for colour, columns in (("n", (0, 1, 2, 3)), ("t", (1, 2)), ("d", (3,))):
                c.paint(arch(7.6) & np.isin(np.floor(c.x) % 4, columns), colour)
            c.paint(arch(7.6) & ~moved(arch(7.6), 0, 2) & (c.y < -9), "d")
            for y in (-20, -6):
                c.stamp("5655565555655565 3333333333333333", -8, y)
            c.stamp(".Yy. Ykko ykko yyko .oo.", -2, -15)
        else:
            for index, colour in enumerate("oyYw"):
                c.paint(arch(7.6 - index * 1.6 + (0.6 if index and step % 4 > 1 else 0)), colour)
            c.stamp("..YYYYYYYYYY.. .yyyyyyyyyyyy. YYYYYYYYYYYYYY", -7, -3)
        c.stamp("566665 45zZ43 4zZZz3 .4zz3. .3333.".replace("z", "c" if step is None else "C")
                .replace("Z", "C" if step is None else "w"), -3, -32)
        c.ink().erase(c.y > 0)
        if step is not None:
            for x, start in ((-5, 0), (4, 2), (-1, 4)):
                age = (step + start) % 6
                twinkle(c, x, -7 - age * 3, (0, 1, 2, 1, 1, 0)[age])
        return c

    return {"shut": loop(Frame(draw(None), 1000)), "open": loop(*timed(110, map(draw, range(6))))}


def lift() -> Sprite:
    def draw(glow: str) -> Cell:
        c = Cell()
        for x in range(-20, 20, 8):
            c.stamp("TTTTTTTn Ttttttnd ttnttttd tttttntd nnnnnnnd", x, -8)
        c.stroke([(-21, -3), (20, -3)], "4")
        c.stroke([(-17, -2), (16, -2)], "2")
        for x in (-23, 18):
            c.stamp("66665 55554 5w443 54433 44433 .333.", x, -8)
        c.stamp(LIFT_GEM.replace("z", glow[0]).replace("Z", glow[1]), -5, -6)
        return c.ink().erase(c.y < -8)  # So that it is exactly as high as its body.

    return {"idle": loop(*timed(180, map(draw, ("cC", "Ci", "iw", "Ci"))))}


def sign() -> Sprite:
    c = Cell()
    c.stamp(SIGN, -7, -13)
    return {"idle": loop(Frame(c.ink(), 1000))}


def icon(drawing: str) -> Image.Image:
    rows = drawing.split()
    c = Cell((len(rows[0]) + 2, len(rows) + 2), (1, 1))
    c.stamp(drawing, 0, 0)
    return c.ink().image
