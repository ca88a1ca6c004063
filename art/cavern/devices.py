"""Barriers, traps, the relics that get past them, and the buildings of the Hollow."""
from math import pi, sin

from levels.paint import grain

from .cell import Cell
from .clips import Frame, Sprite, loop, once, timed
from .particles import puff, twinkle
from .props import HEART

ICONS = {
    "feather": "......iiw. ....iiCCi. ..iiCCCCi. .iCCCwCCc. iCCCwCCc.. .cCwCCc... ..wCcc.... .w.c...... w.........",
    "claws": ".w..w..w.. .6w.6w.6w. .56.56.56. .56.56.56. .45.45.45. nttTTTTtn. ntyYyyytn. .nttttnn.. ..nnnnn...",
    "pickaxe": "..566w6... .5444456w. 54..Tt.456 4...Tt...5 ....Tt.... ....Tt.... ....Tt.... ....tn.... ....nn....",
    "ember": "....o..... ...oy..o.. ..oyyo.o.. .oyYYyoo.. .oyYwYyor. royYwwYyr. royYwwYyr. .royYYyr.. ..rrrrr...",
    "compass": "...yYYy... .yyw6w6yo. .y6w6P6wo. yw6wPP6w6o y6w6Bw6w6o .y6BB6w6o. .yoB6w6oo. ...oooo...",
    "whetstone": "......w... .....wYw.. ...666w6.. ..66555554 .665555443 555554433. 44444333.. .33333....",
    "vessel": ".yyy.yyy. ywqPyPPPo yqPPPPPpo yPPPPPPpo .yPPPPpo. ..yPPpo.. ...ypo... ....o....",
}


def veil() -> Sprite:
    def draw(step: int) -> Cell:
        c = Cell()
        c.paint((abs(c.x) < 7) & (c.y < 0) & (c.y > -48), "#40d0d038")
        for x, colour, phase in ((-4, "c", 0), (4, "c", 2), (-1, "C", 4), (2, "i", 1)):
            c.stroke([(x + 1.6 * sin(y / 5 + phase + step * pi / 3), y) for y in range(-48, 0)], colour)
        for y in (-48, -3):
            c.stamp("5666666666666665 44cCiwiCCiwiCc43 3333333333333333", -8, y)
        return twinkle(c, (-3, 3)[step % 2], -8 - step * 6, 1)

    return {"idle": loop(*timed(90, map(draw, range(6))))}


def cracked_wall() -> Sprite:
    c = Cell()
    for row in range(6):
        split = (-2, 3, -3, 1, -1, 3)[row]
        for left, right in ((-8, split), (split, 8)):
            top, foot = -8 * row - 6.5, -8 * row - 1.5
            stone = c.polygon((left + 1.5, foot), (right - 1.5, foot), (right - 1.5, top), (left + 1.5, top))
            c.solid(stone - 1.2, "ntT", 1, "d")
    crack = [(round(grain(y) * 8) - 4, y) for y in range(-46, 0, 5)]
    c.stroke([(x + 1, y) for x, y in crack], "y")
    c.stroke(crack, "k")
    return {"idle": loop(Frame(c.ink(), 1000))}


def portcullis(ramp: str) -> Sprite:
    def draw(raised: int) -> Cell:
        c = Cell()
        for x in (-5, -1, 3):
            for dx in (0, 1):
                c.stroke([(x + dx, -48), (x + dx, -1 - dx * 2 - raised)], ramp[2 - dx])
        for y in (-10, -24, -38):
            c.stamp(f"{ramp[2] * 14} {ramp[0] * 14}", -7, y - raised)
        return c.ink().erase(c.y < -48)

    return {"lowered": loop(Frame(draw(0), 1000)), "raised": loop(Frame(draw(42), 1000)),
            "shut": once(*timed(40, map(draw, (36, 24, 12, 0, 2, 0)))),
            "open": once(*timed(60, map(draw, (2, 8, 16, 24, 32, 42))))}


def gate() -> Sprite:
    return portcullis("ntT")


def bars() -> Sprite:
    return portcullis("345")


def lever() -> Sprite:
    def draw(tip: int, ramp: str) -> Cell:
        c = Cell()
        c.stroke([(-1, -4), (tip - 1, -14)], "T", 2)
        c.solid(c.disc(tip, -14, 2.6), ramp)
        c.stamp("..566665.. .45555443. 4444444333", -5, -4)
        return c.ink()

    return {"idle": loop(Frame(draw(-6, "pPq"), 1000)),
            "pulled": once(Frame(draw(0, "pPq"), 80), Frame(draw(6, "gGL"), 80))}


def chime() -> Sprite:
    """A bell of glass. It is pale, so that a tint gives it its colour."""
    def draw(swing: int, rise: int) -> Cell:
        c, top = Cell(), -20 - rise
        c.solid(c.disc(-swing, top + 16, 2.2), "456")
        c.solid(c.polygon((-2, top + 2), (2, top + 2), (4 + swing / 2, top + 9), (6 + swing, top + 12 - swing / 2),
                          (swing - 6, top + 12 + swing / 2), (swing / 2 - 4, top + 9)) - 1.5, "56w", 2)
        c.solid(c.disc(0, top - 1, 1.8), "56w")
        return c.ink()

    return {"idle": loop(*timed(200, (draw(0, rise) for rise in (0, 1, 2, 1)))),
            "ring": once(*timed(60, (draw(swing, 1) for swing in (4, 0, -4, 0, 2, -2))))}


def spring() -> Sprite:
    def draw(height: int) -> Cell:
        c = Cell()
        c.stroke([((-3, 2)[step % 2], -2 - step * (height - 3) / 4) for step in range(5)], "S", 2)
        c.solid(c.disc(0, -height, 7 + 24 / height, 0.42), "oyY", 2)
        c.stamp("ww....w. ....ww..", -4, -height - 2)
        return c.ink()

    return {"idle": loop(*timed(300, map(draw, (9, 10)))), "boing": once(*timed(55, map(draw, (6, 15, 12, 8, 10))))}


def jet() -> Sprite:
    def draw(height: int, step: int) -> Cell:
        c = Cell()
        for colour, share in zip("royYw", (1, 0.85, 0.65, 0.45, 0.2) if height else ()):
            c.flat(c.line((0, -4, 2.5 * share), (sin(step * 2), -4 - height * share * 0.55, min(6, height / 3) * share),
                          (2 * sin(step * 2 + 2), -4 - height * share, 0.5)), colour)
        nozzle = Cell()
        nozzle.stamp("..5oyyo4.. .45555443. 4444444333", -5, -4)
        return c.add(nozzle.ink())

    return {"idle": loop(Frame(draw(0, 0), 1000)), "warn": loop(*timed(60, (draw(5 + n % 2 * 3, n) for n in range(4)))),
            "burn": loop(*timed(60, (draw(42 + n % 2 * 3, n) for n in range(3))))}


def icicle() -> Sprite:
    def draw(x: int) -> Cell:
        c = Cell()
        c.solid(c.polygon((x - 4, -16), (x + 4, -16), (x + 2, -8), (x, 1), (x - 2, -7)), "Aiw")
        c.stamp("P P", x - 1, -4)
        return c.ink("b")

    return {"idle": loop(Frame(draw(0), 1000)), "shake": loop(*timed(45, map(draw, (-1, 1))))}


def relic() -> Sprite:
    """A plinth. Each clip but the last has one gift over it."""
    def draw(name: str, rise: int) -> Cell:
        c, halo = Cell(), Cell()
        c.stamp("56666666666665 .444444444433. ...45555443... ...45555443... ...45555443... "
                ".566666666654. 44444444444333", -7, -8)
        if name:
            c.stamp(ICONS[name], -5, -23 - rise)
            for radius in (14, 10):
                halo.flat(halo.disc(0, -19 - rise, radius + rise % 2), "#fff0a020" if radius > 10 else "#fff0a048")
        return twinkle(halo.add(c.ink()), 7, -26, rise if name else -1)

    gifts = {name: loop(*timed(130, (draw(name, rise) for rise in (0, 1, 2, 3, 2, 1))))
             for name in ("feather", "claws", "pickaxe", "ember")}
    return gifts | {"taken": loop(Frame(draw("", 0), 1000))}


def vessel() -> Sprite:
    def draw(rise: int) -> Cell:
        c = Cell()
        c.solid(c.disc(0, -9 - rise, 8), "oyY")
        c.flat(c.disc(0, -9 - rise, 6.6), "m")
        c.stamp(HEART, -5, -12 - rise)
        return twinkle(c.ink(), 6, -16 - rise, rise + 1)

    return {"idle": loop(*timed(130, map(draw, (0, 1, 2, 2, 1, 0))))}


def great_lamp() -> Sprite:
    def draw(step: int | None) -> Cell:
        c, halo = Cell(), Cell()
        c.solid(c.line((0, -3, 9), (0, -12, 3), (0, -26, 2.5)), "345", 2)
        c.erase(c.y > -1)
        glass = c.polygon((-7, -28), (7, -28), (11, -50), (-11, -50))
        c.solid(glass - 2, "ntT")
        c.flat(glass, "1" if step is None else "o")
        if step is not None:
            for colour, size in (("y", 7), ("Y", 5), ("w", 3)):
                c.flat(c.line((0, -35, size * 0.8), (sin(step * pi / 2) * 2, -37 - size * 1.6, 0.8)), colour)
            for radius, colour in ((32, "#ffb84018"), (25, "#ffb84030"), (18, "#ffb84050")):
                halo.flat(halo.disc(0, -39, radius - step % 2), colour)
        else:
            c.stamp("..3 .3. 3.. ... .3. 3..", -7, -47)
        c.solid(c.polygon((-15, -50), (15, -50), (4, -60), (-4, -60)), "ntT", 2)
        c.solid(c.disc(0, -62, 2.5), "oyY")
        return halo.add(c.ink())

    return {"dark": loop(Frame(draw(None), 1000)), "lit": loop(*timed(110, map(draw, range(4))))}


def doorway(c: Cell, inside: str) -> Cell:
    c.solid(c.line((0, -18, 10), (0, 0, 10)), "ntT")
    for colour, radius in zip(inside, (8, 6, 4)):
        c.flat(c.line((0, -18, radius), (0, 0, radius)), colour)
    return c.erase(c.y > -1).ink()


def shop_door() -> Sprite:
    """The shop is an old shell."""
    c = Cell()
    for x, y, radius in ((-4, -22, 30), (-9, -32, 18), (-12, -37, 10), (-13, -39, 4)):
        c.solid(c.disc(x, y, radius), "pPq", 3, "m")
    c.stroke([(22, -38), (36, -38), (33, -38), (33, -34)], "t")
    c.solid(c.disc(33.5, -29, 5), "oyY")
    c.stamp("Yo Yo Yo Yo", 33, -31)
    return {"idle": loop(Frame(doorway(c, "moy"), 1000))}


def way_out() -> Sprite:
    return {"idle": loop(Frame(doorway(Cell(), "k12"), 1000))}


def chips() -> Sprite:
    return {"idle": once(*timed(60, (puff(age, 0, 1.2, "Aiw") for age in range(5))))}
