"""The slime and the shroom, which squash and stretch as a whole."""
import numpy as np

from pen import Shape, join

from .cell import Cell, ahead
from .clips import Frame, Sprite, loop, once, timed
from .particles import flinch, puff, vanish

SLIME_FACES = {"calm": "wk..wk kk..kk kk..kk ..pp..", "cross": "k....k kk..kk wk..kw ..kk..",
               "pain": "k....k .k..k. k....k ..kk..", "bite": "kk..kk .k..k. ...... kwkkwk .kPPk."}
SHROOM_FACES = {"calm": "k..k k..k .... .nn.", "full": "kk.kk ..... qq.kq qq..q",
                "spit": "k..k.. ...SSS ..SkkS ..SkkS ...ss.", "pain": "k...k .k.k. k...k ..m.."}
SPOTS = ((-0.5, 0.45, 1.5), (0.12, 0.72, 1.3), (0.6, 0.3, 1.2))  # Across and up the cap, in shares, and the radius.


def dome(c: Cell, x: float, base: float, across: float, height: float, lean: float = 0, belly: float = 0.3) -> Shape:
    """Round above and flat below. `belly` is how far up it is widest."""
    up = (base - c.y) / height
    side = np.abs(c.x - x - lean * up) / across
    return np.asarray(np.where(up > belly, np.hypot(side, (up - belly) / (1 - belly)),
                               np.cbrt(side ** 3 + np.abs((belly - up) / belly) ** 3)) - 1)


def blob(across: float, height: float, lean: float = 0, lift: int = 0, face: str = "calm", spikes: float = 0,
         x: int = 0) -> Cell:
    c = Cell()
    base = -1 - lift
    middle = x + lean / 2, base - height * 0.45
    if spikes:
        for angle in (-160, -120, -80, -42, -8):
            tip = ahead(middle, angle, spikes + (across if angle > -45 or angle < -150 else height * 0.6))
            c.solid(c.line((*middle, min(4, height * 0.42)), (*tip, 0.4)), "CCw")
    c.solid(dome(c, x, base, across, height, lean, 0.45 if lift else 0.3), "cCi", 2)
    if face:
        c.stamp(".ww w..", x + lean * 0.7 - across * 0.6, base - height * 0.8)
        c.stamp(SLIME_FACES[face], x + lean * 0.5 - 2, base - height * 0.5 - 2)
    return c


def splash(age: int) -> Cell:
    c = blob((9, 10, 9, 7, 4)[age], (4, 3, 2, 2, 1.5)[age], face="")
    for speed, rise in ((-2.8, 5), (-1.2, 6.4), (0.9, 7), (2.5, 5.5)):
        time = age + 1
        c.solid(c.disc(speed * time, -4 - rise * time + 1.05 * time * time, 2.1 - age * 0.28), "cCi")
    return c.ink()


def slime() -> Sprite:
    def wince(back: int) -> Cell:
        return blob(6 - back / 2, 9 + back / 2, -back * 1.5, face="pain")

    hop = ((7.5, 7, -1, 0), (5, 11, 2, 0), (5.5, 10, 1, 3), (6, 9, 0, 4), (5.5, 10, -1, 2), (7.5, 7, 1, 0))
    reach = (0, -13, 17, 13)
    return {
        "idle": loop(*timed(150, (blob(*size).ink() for size in ((6, 9), (6.5, 8.4), (7, 8), (6.5, 8.4), (6, 9),
                                                                 (5.5, 10))))),
        "run": loop(*timed(85, (blob(*shape).ink() for shape in hop))),
        "jump": once(Frame(blob(4.5, 13, 1).ink(), 100), Frame(blob(5, 11, 1, 1).ink(), 120)),
        "fall": loop(*timed(110, (blob(across, height, -1, 1).ink() for across, height in ((6, 9), (5.5, 10))))),
        "attack": once(Frame(blob(7, 8, -1, face="cross").ink(), 100), Frame(blob(8, 7, -2, face="cross").ink(), 100),
                       Frame(blob(8, 6, -3, face="cross", spikes=2).ink(), 130),
                       Frame(blob(7.5, 9, 3, 2, "bite", 5, 3).ink(), 70, reach),
                       Frame(blob(6.5, 10, 2, 1, "bite", 6, 4).ink(), 110, reach),
                       Frame(blob(8, 7, 1, 0, "cross", 2, 2).ink(), 90), Frame(blob(5.5, 10, -1).ink(), 100)),
        "hurt": flinch(wince),
        "die": once(Frame(wince(2).flash().ink(), 60), Frame(blob(7.5, 12, face="pain").ink(), 90),
                    *timed(75, map(splash, range(5)))),
    }


def toadstool(squash: float = 0, lean: int = 0, feet: tuple[int, int, int, int] = (-3, 0, 1, 0), face: str = "calm",
              girth: float = 4) -> Cell:
    """`feet` gives the place and height of the near one, then the far one."""
    c = Cell()
    brim = round(squash) - 10
    c.stamp("nn. nnn", feet[2], -3 - feet[3])
    c.solid(dome(c, 0, -2.5, girth, -brim + 1, lean, 0.35), "sSw", 2)
    c.stamp("tT. ttT", feet[0], -3 - feet[1])
    c.stamp(SHROOM_FACES[face], lean / 2 - 1, brim + 2)
    across, height = 7 + squash / 2, 7 - squash / 2
    cap = dome(c, lean, brim + 0.4, across, height, lean, 0.2)
    c.paint((c.y > brim) & (c.y < brim + 1) & (np.abs(c.x - lean) < across - 1), "n")
    c.solid(cap, "pPq", 2)
    spots = join(*[c.disc(lean * (1 + up) + side * across, brim - up * height, size) for side, up, size in SPOTS])
    c.paint((spots < 0) & (cap < 0), "w")
    return c


def shroom() -> Sprite:
    def wince(back: int) -> Cell:
        return toadstool(1, -back, (-3, 0, 2, back), "pain")

    steps = ((0, 1, (2, 0, -4, 0)), (1, 1, (0, 0, -3, 1)), (-1, 0, (-2, 0, 0, 2)),
             (0, -1, (-4, 0, 2, 0)), (1, 0, (-3, 1, 0, 0)), (-1, 1, (0, 2, -2, 0)))
    spit = toadstool(-1, 3, face="spit").ink().add(puff(1, -7, 0.8, "gGL"), 10)
    return {
        "idle": loop(*timed(190, (toadstool(squash).ink() for squash in (0, 0.6, 1.2, 0.4)))),
        "run": loop(*timed(105, (toadstool(*step).ink() for step in steps))),
        "jump": once(Frame(toadstool(-2, 0, (-2, 0, 0, 0), girth=3.5).ink(), 90),
                     Frame(toadstool(-1, 0, (-3, 0, 2, 2)).ink(), 120)),
        "fall": loop(*timed(110, (toadstool(squash, 0, (-5, 1, 3, 2)).ink() for squash in (0.4, 1.4)))),
        # As long after the middle frame as before it, so that it is the middle by time too.
        "attack": once(Frame(toadstool(-1, -1).ink(), 110), Frame(toadstool(-2, -2, face="full", girth=5).ink(), 110),
                       Frame(toadstool(1, -2, face="full", girth=6).ink(), 110), Frame(spit, 90, event="spit"),
                       Frame(toadstool(0, 2, face="spit").ink().add(puff(3, -7, 0.8, "gGL"), 11), 110),
                       Frame(toadstool(1, -1).ink(), 110), Frame(toadstool().ink(), 110)),
        "hurt": flinch(wince),
        "die": once(Frame(wince(2).flash().ink(), 60), Frame(toadstool(-3, -1, face="pain", girth=3.5).ink(), 100),
                    Frame(toadstool(2, 0, face="pain", girth=5).ink(), 80),
                    Frame(toadstool(3, 0, (-6, 0, 4, 0), "pain", 6).ink(), 160), *vanish(-6, "Pqw")),
    }


def spore() -> Sprite:
    def draw(step: int) -> Cell:
        c = Cell()
        for angle in range(0, 360, 120):
            c.stroke([ahead((-0.5, -0.5), angle + step * 30, 3.2)], "L")
        c.solid(c.disc(0, 0, 2.7), "gGL")
        c.stamp("wL L." if step % 2 else "ww wL", -1, -1)
        return c.ink()

    return {"idle": loop(*timed(70, map(draw, range(4))))}
