"""Pickups, the way out, and the HUD's icons."""
import numpy as np
from PIL import Image

from cavern.particles import twinkle
from cavern.props import EMPTY_HEART, HEART

from .pixels import Pixels, sheet, swapped

BOMB = "......tYw ....yt.y. ..xxyo... .x6Xxx0.. x6wXxxx0. xXXxxxx0. xxxxxx00. .xxxx00.. ..0000..."
FLAME = "....o.... ...oo.... ...oyo.o. o.oyyooo. ooyyYyyoo oyyYwYyyo oyYwwwYyo royYwYyor .rooooor."
BOLT = "....wYYy. ...wYYy.. ..wYYy... .wYYYYYYy .yyyYYYy. ...wYYy.. ..wYyy... ..Yy..... .Yy......"
COIN = "..YYYyy.. .Yyyyyyo. YyyyYyyyo YyyYwoyyo YyyYyoyyo yyyYyoyyo yyyyoyyyo .yyyyyyo. ..ooooo.."
GHOST = "..JJJHH.. .JHHHHHF. JHkHHHkHF JHkHHHkHF HHHHHHHHF HHHkkkHHF HHHHPHHHF HHFHHFHHF HF.HF..HF"
CUP = "..YYyyo.. yyYwyyooo y.YYyyo.o y.YYyyo.o .yYyyyoo. ...yyo... ....o.... ...yyo... ..nttnd.."
ICONS = {"heart": HEART, "heart_empty": EMPTY_HEART, "coin": COIN, "speed": BOLT, "bomb": swapped(BOMB, "0xX", "xX5"),
         "range": FLAME, "ghost": GHOST, "cup": CUP}
# Each upgrade: its symbol, and the ramp of its tablet.
UPGRADES = {"bomb": (BOMB, "aDW"), "range": (FLAME, "IvV"), "speed": (BOLT, "fhj"), "life": (HEART, "Tw9")}


def icon(drawing: str) -> Image.Image:
    c = Pixels((11, 11), (1, 1))
    c.stamp(drawing, 0, 0)
    return c.ink().image


def coin() -> Image.Image:
    def draw(step: int) -> Pixels:
        c = Pixels(origin=(8, 7))
        half = (5, 4, 2.4, 1.2, 2.4, 4)[step]
        c.solid(c.disc(0, 0, half, 5.2 / half), "oyY")
        if half > 2:
            c.stamp(".Yo. YwYo YYyo YYyo YYyo .oo." if half > 3 else ".Y .Y .Y .Y .Y .o", -2 + (step == 4), -3)
        c.ink("m")
        twinkle(c, -4, -4, (2, 1, -1, -1, -1, 1)[step])
        return c.shadowed((0, 7), 2 + half / 2, 1.6)

    return sheet(map(draw, range(6)))


def upgrade(name: str) -> Image.Image:
    symbol, ramp = UPGRADES[name]

    def draw(step: int) -> Pixels:
        c, mark = Pixels(), Pixels()
        rim = c.box(2, 1, 12, 14) | c.box(1, 2, 14, 12)
        c.paint(rim, "o")
        c.paint(rim & (c.y < 14), "Yw9wYy"[step])
        face = c.box(2, 2, 12, 11)
        c.paint(face, ramp[1])
        c.paint(face & (c.y < 3), ramp[0])
        c.paint(face & (abs(c.x + c.y - step * 7 - 1) < 2.5), ramp[2])
        mark.stamp(symbol, 4 - (name == "speed"), 3 + (name == "life"))
        c.add(mark.ink()).ink()
        twinkle(c, 13, 2, (-1, -1, -1, 1, 2, 1)[step])
        return c

    return sheet(map(draw, range(6)))


def trapdoor() -> Image.Image:
    """Round, because everything square blocks the way."""
    def ring(ramp: str) -> Pixels:
        c = Pixels(origin=(8, 8))
        c.solid(c.disc(0, 0, 7.2), ramp)
        c.flat(c.disc(0, 0, 5.8), "k")
        return c.ink()

    def shut(step: int) -> Pixels:
        c = ring("456")
        lid = c.disc(0, 0, 5.1) < 0
        c.paint(lid, "t")
        c.paint(lid & (c.x // 1 % 3 == 1), "n")
        c.paint(lid & (c.y < -4), "d")
        # Light leaks through the keyhole.
        c.stamp(swapped(".Yyyy. Yyzzyo yzzzzo yyzzyo yyzzyo .oooo.", "z", "kkck"[step]), -3, -3)
        return c

    def opened(step: int) -> Pixels:
        c = ring(("Ciw", "iiw", "iww", "iiw")[step])
        light = -c.disc(0, 1.5, 6 + (0, 0.5, 1, 0.5)[step])
        c.bands(np.where(c.disc(0, 0, 5.8) < 0, light, -9), "cCiw", (-8, 0.5, 2, 4))
        c.stamp("..mmmm.. ..mYym.. mmmYymmm mYYYyyom .mYyyom. ..myom.. ...mm...", -4, (-6, -5, -4, -5)[step])
        for index, x in enumerate((-7, 6)):
            twinkle(c, x, 4 - (step + 2 * index) % 4 * 3, 1)
        return c

    return sheet(map(shut, range(4)), map(opened, range(4)))
