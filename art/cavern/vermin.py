"""The bat and the beetle."""
from pen import Point

from .cell import Cell
from .clips import Frame, Sprite, loop, once, timed
from .particles import flinch, puff, vanish

BAT_EARS = ".U....U. .Uq..qU. .UVUUVV."
BAT_FACES = {"calm": "UVVVVVVV VVwkVVwk VVkkVVkk vVVVVVVv .vVwVwv. ..vvvv..",
             "bite": "UVkkVVkk VVYrVVYr VVVVVVVV vVkwkkwv .vkPPkv. ..vvvv..",
             "pain": "UVVVVVVV VVkkVVkk VVVVVVVV vVVVVVVv .vVkkVv. ..vvvv.."}
HANGING = "..y..y.. ..pPPp.. .PqPpPp. PqPPpPPp PPPpPPpp .pUVVVp. UVVVVVVV V{0}VV{0}V .VVVVVV. .Uq..qU. .U....U."
# The wrist and the three finger tips of the right wing, through one beat.
Wing = tuple[Point, Point, Point, Point]
WINGS: tuple[Wing, ...] = (
    ((5, -13), (10, -16), (10, -11), (7, -7)), ((7, -11), (13, -10), (11, -6), (7, -4)),
    ((7, -7), (12, -2), (8, -1), (5, -2)), ((6, -5), (7, 2), (4, 1), (3, -2)),
    ((6, -8), (10, -3), (7, -2), (5, -3)), ((6, -12), (11, -11), (9, -7), (6, -5)),
)

SHELL = """
    ....BAAAB....
    ..BAwwAbBBB..
    .BAwAABbBBBb.
    .AAABBBbBBBbb
    BABBBBbBBBBbb
    BBBBBBbBBBbbb
    oyyYYyyyyyooo
"""
BEETLE_HEADS = {
    "calm": ".......Y. ....y..Yw .....y.yY .....oyy. .444oyyo. 45554oo.. 45wk43... 34wk33... .3333....",
    "charge": "........... " * 4 + ".444....Y.. 455544..y.w 4kkk4oyyyYY 34Yr3ooooo. .3333......",
    "pain": ".......Y. ....y..Yw .....y.yY .....oyy. .444oyyo. 45554oo.. 4kkk43... 344433... .3333....",
}


def flier(wing: Wing, rise: int = 0, face: str = "calm", x: int = 0) -> Cell:
    c = Cell()
    for side in (-1, 1):
        wrist, *tips = [(x + side * across, down - rise) for across, down in wing]
        root, edge = (x + side * 2, -6 - rise), []
        for tip, following in zip(tips, [*tips[1:], (root[0], root[1] + 3)]):
            # The skin between two fingers sags towards the wrist.
            edge += [tip, [0.4 * (a + b) + 0.2 * w for a, b, w in zip(tip, following, wrist)]]
        c.solid(c.polygon(root, wrist, *edge, (root[0], root[1] + 3)) - 0.3, "pPP")
        c.flat(c.line((*root, 0.6), (*wrist, 0.7), (*tips[0], 0.5)), "U")
        c.flat(c.line((*wrist, 0.45), (*tips[1], 0.45)), "p")
    c.stamp(BAT_EARS + " " + BAT_FACES[face], x - 4, -10 - rise)
    return c


def hang(eye: str, sway: int) -> Cell:
    c = Cell()
    for row, pixels in enumerate(HANGING.format(eye).split()):
        c.stamp(pixels, -4 + sway * (row > 5), row - 11)
    return c.ink()


def dive(step: int) -> Cell:
    c = Cell()
    for shift, ramp in ((4, "ppP"), (0, "pPq")):
        c.solid(c.polygon((shift, -7), (shift - 5, -13), (shift - 12, -15 + step), (shift - 9, -11),
                          (shift - 11, -8 + step), (shift - 6, -7), (shift - 2, -2)), ramp, edge="v")
    c.stamp(BAT_EARS + " " + BAT_FACES["bite"], -2, -9)
    c.ink()
    for x, y in ((-9, -4), (0, -15)):
        c.stroke([(x - step, y - step), (x - 3 - step, y - 2 - step)], "w")
    return c


def bat() -> Sprite:
    def wince(back: int) -> Cell:
        return flier(WINGS[back - 1], 0, "pain", -back)

    reach = (-4, -10, 13, 11)
    return {
        "idle": loop(Frame(hang("kk", 0), 700), Frame(hang("kk", 1), 300), Frame(hang("kk", 0), 500),
                     Frame(hang("Yk", 0), 500)),
        "fly": loop(*timed(65, (flier(wing, rise).ink() for wing, rise in zip(WINGS, (-1, -1, 0, 1, 1, 0))))),
        "attack": once(Frame(flier(WINGS[5], 1, "bite", -1).ink(), 90),
                       Frame(flier(WINGS[0], 2, "bite", -2).ink(), 130),
                       *[Frame(dive(step), 70, reach) for step in (0, 1, 0, 1)], Frame(flier(WINGS[2]).ink(), 90)),
        "hurt": flinch(wince),
        "die": once(Frame(wince(2).flash().ink(), 60),
                    *timed(80, (flier(WINGS[3], 0, "pain").turn(angle, (0, -5)).ink() for angle in (-45, -90, -180))),
                    *vanish(-5, "VUw")),
    }


def crawler(step: int | None = None, sink: int = 0, head: str = "calm", nod: int = 0, x: int = 0) -> Cell:
    c = Cell()
    for index, hip in enumerate((-7, -3, 1)):
        swing, lift = (0, 0) if step is None else ((1, 0), (0, 0), (-1, 0), (0, 1))[(step + 2 * index) % 4]
        c.stroke([(x + hip + 1, -4), (hip + 1 - swing, -2)], "3")
        c.stroke([(x + hip, -4), (hip - 1 + swing, -3 - lift), (hip - 1 + swing, -2 - lift)], "5")
    c.stamp(BEETLE_HEADS[head], x + 2, sink + nod - 12)
    c.stamp(SHELL, x - 10, sink - 11)
    return c


def beetle() -> Sprite:
    def wince(back: int) -> Cell:
        return crawler(1, 0, "pain", -back, -back)

    def charge(step: int) -> Frame:
        c = Cell().add(puff(step + 1, -3, 0.8), -11 - step)
        return Frame(c.add(crawler(step, step % 2, "charge", 1 - step % 2).ink()), 50, (2, -10, 13, 10))

    def upturned(step: int, rise: int) -> Cell:
        return crawler(step, 0, "pain").turn(180, (0, -6), (0, -rise)).ink()

    return {
        "idle": loop(*timed(200, (crawler(None, sink, nod=nod).ink()
                                  for sink, nod in ((0, 0), (0, 1), (1, 0), (1, -1))))),
        "run": loop(*timed(100, (crawler(step, 0, nod=step % 2).ink() for step in range(4)))),
        "attack": loop(*map(charge, range(4))),
        "hurt": flinch(wince),
        "die": once(Frame(wince(2).flash().ink(), 60), Frame(wince(1).turn(-90, (0, -6), (0, -6)).ink(), 80),
                    *timed(80, (upturned(step, rise) for step, rise in enumerate((4, 0, 1, 0, 0)))), *vanish(-6)),
    }
