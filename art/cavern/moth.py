"""The Moth Queen, her brood, and the frost that she sheds. They are seen from the front."""
from .cell import Cell, ahead, placed
from .clips import Frame, Sprite, loop, once, timed
from .particles import flinch, puff, twinkle, vanish

BEAT = (-22, -8, 14, 30, 14, -8)  # How far the wings are turned down, in degrees.
FORE = ((0, 0), (8, -13), (22, -19), (29, -14), (26, -2), (16, 4))
HIND = ((0, 1), (16, 3), (21, 11), (16, 17), (14, 24), (9, 15), (3, 10))


def figure(turn: float, scale: float = 1, eyes: str = "cCi", span: float = 1) -> Cell:
    """`span` is less than 1 while the wings are folded."""
    c, middle = Cell(), -17 * scale - 1
    for side in (-1, 1):
        for wing, ramp, spot, share in ((HIND, "vVU", (13, 9, 2.6), 0.5), (FORE, "BAw", (19, -9, 4.4), 1)):
            turned = placed([*wing, spot[:2]], (0, middle), turn * share, scale)
            *corners, eye = [(side * x * span, y) for x, y in turned]
            c.solid(c.polygon(*corners) - scale, ramp, 2 if scale > 0.5 else 1, "b")
            for colour, size in (("v", 1), ("y", 0.68), ("k", 0.34)):
                c.flat(c.disc(*eye, spot[2] * scale * size), colour)
        c.solid(c.line((side * 2 * scale, middle - 10 * scale, 0.6),
                       (side * 5 * scale, middle - 17 * scale, 1.8 * scale),
                       (side * 10 * scale, middle - 19 * scale, 0.6)), "oyY")
    c.solid(c.line((0, middle + 3 * scale, 4.6 * scale), (0, middle + 14 * scale, 2 * scale)), "56w", 2, "b")
    if scale > 0.5:
        for y in (6, 9, 12):
            c.paint((abs(c.y - middle - y - 0.5) < 0.5) & (abs(c.x) < 5.5 - y / 4), "V")
        for angle in range(0, 360, 45):
            c.solid(c.disc(*ahead((0, middle - 2), angle, 4), 2.8), "6ww")
        c.stamp("y..yy..y yy.YY.yy yYYwwYYy oyyyyyyo", -4, middle - 15)
    c.solid(c.disc(0, middle - 7 * scale, max(4.8 * scale, 2.6)), "56w")
    for side in (-1, 1):
        c.solid(c.disc(side * max(2.8 * scale, 1.5), middle - 7 * scale, max(2.1 * scale, 0.9), 1.2), eyes)
    return c


def moth() -> Sprite:
    def resting(step: int) -> Cell:
        c = figure(42 + step % 2 * 4, eyes="345", span=0.9).erase(Cell().y > -1).ink()
        for angle in (0, 180):
            x, y = ahead((0, 0), angle + step * 45, 11)
            twinkle(c, x, y // 3 - 38, 2)
        return c

    return {
        "idle": loop(*timed(420, (figure(turn, eyes="345", span=0.55).ink() for turn in (48, 52)))),
        "fly": loop(*timed(70, (figure(turn).ink() for turn in BEAT))),
        "cry": loop(*timed(50, (figure(turn, eyes="roY").ink() for turn in (-30, -20)))),
        "dive": loop(*timed(60, (figure(turn, eyes="roY", span=0.75).ink() for turn in (-40, -34)))),
        "rest": loop(*timed(130, map(resting, range(4)))),
        "die": once(*timed(110, (figure(BEAT[step % 6], eyes="345").flash().ink() if step % 2 else
                                 figure(BEAT[step % 6], eyes="345").ink() for step in range(14))),
                    *timed(80, (puff(age, -18, 4, "BAw") for age in range(5)))),
    }


def mothling() -> Sprite:
    def small(turn: float, eyes: str = "kkk") -> Cell:
        return figure(turn, 0.33, eyes)

    flying = loop(*timed(55, (small(turn).ink() for turn in BEAT)))
    return {"idle": loop(*timed(130, (small(turn).ink() for turn in BEAT))), "fly": flying,
            "attack": loop(*timed(50, (small(turn, "rrr").ink() for turn in (-40, -25)))),
            "hurt": flinch(lambda back: small(20 * back)),
            "die": once(Frame(small(0).flash().ink(), 60), *vanish(-6, "BAw"))}


def flake() -> Sprite:
    def draw(step: int) -> Cell:
        c = Cell()
        for angle in range(0, 360, 60):
            c.stroke([(0, 0), ahead((0, 0), angle + step * 20, 4)], "A")
        c.stamp(".w. wPw .w.", -1, -1)
        return c.ink("b")

    return {"idle": loop(*timed(90, map(draw, range(3))))}
