"""The explorer: a lamp helmet, a red scarf that trails behind every move, and a sword."""
from dataclasses import dataclass, replace
from math import pi, sin

from .cell import Cell, Spot, ahead
from .clips import Frame, Sprite, loop, once, timed
from .gait import BOB, DROP, RISE, RUN, STAND, WIDE, Feet, leg
from .particles import flinch

HELMET = """
    ...yYYyy....
    ..yYwYyyy45.
    .yYYYyyyo5Yw
    .yyYyyyyo5iY
    .oyyyyyoo44.
    rooooooooooo
"""
FACES = {
    "calm": ".dnnnsssss. .nnsSSkSSkS .nSSSSkSSkS ..nsSqSSSS.",
    "blink": ".dnnnsssss. .nnsSSSSSSS .nSSSkkSSkk ..nsSqSSSS.",
    "fierce": ".dnnnddsssd .nnsSSkSSkS .nSSSSkSSkS ..nsSSSnnS.",
    "pain": ".dnnnsssss. .nnsSkkSSkk .nSSSSSSSSS ..nsSSSmmS.",
}
HAIR = "...nttn.... ..nttttnn.. .nttnntnnn. .nnnnnnnnnn"
BACK_OF_HEAD = """
    ...yYYyyy...
    ..yYwYyyyo..
    .yYYYyyyyoo.
    .4555554433.
    .oyyyyyyooo.
    rooooooooorr
    .sddddddddS.
    .SnttnnnndS.
    ..ntnnnndd..
"""
COLLAR = "rPPPPPPr prrrrrp."
TUNIC = "bBBABB bBBABB dnnyyn bBBBBb"


@dataclass(frozen=True)
class Pose:
    feet: Feet = STAND
    lean: int = 0  # Of the head. The body goes half as far.
    sink: int = 0
    nod: int = 0
    hand: Spot = (-2, -7)
    sword: int | None = 160  # Degrees, or none while the hands are busy.
    scarf: int = 125  # The way that it streams.
    wave: float = 0  # Its flutter, in rounds.
    face: str = "calm"
    helmet: bool = True


def scarf(c: Cell, neck: Spot, degrees: int, wave: float) -> None:
    path = [ahead(ahead(neck, degrees, step * 2), degrees + 90, sin(step * 1.3 - wave * 2 * pi) * step * 0.35)
            for step in range(5)]
    c.stroke(path[:4], "r", 2)
    c.stroke(path, "P")


def sword(hand: Spot, degrees: int) -> Cell:
    c = Cell()
    guard = ahead(hand, degrees, 2)
    x, y = (0, 1) if abs(sin(degrees * pi / 180)) < 0.7 else (1, 0)
    c.stroke([(guard[0] + x, guard[1] + y), ahead((hand[0] + x, hand[1] + y), degrees, 9)], "5")
    c.stroke([guard, ahead(hand, degrees, 10)], "w")
    middle = guard[0] + x / 2, guard[1] + y / 2
    c.stroke([ahead(middle, degrees - 90, 1.6), ahead(middle, degrees + 90, 1.6)], "y")
    return c


def figure(p: Pose) -> Cell:
    c = Cell()
    x, y = p.lean // 2, p.sink
    scarf(c, (p.lean - 4, y - 12), p.scarf, p.wave)
    leg(c, (x, y - 6), p.feet[1], "n", "nn. nnn")
    leg(c, (x - 2, y - 6), p.feet[0], "T", "nt. ntt")
    c.stamp(TUNIC, x - 3, y - 9)
    c.stamp(COLLAR, (x + p.lean) // 2 - 4, y - 11)
    c.stamp(FACES[p.face], p.lean - 6, y + p.nod - 15)
    c.stamp(HELMET if p.helmet else HAIR, p.lean - 6, y + p.nod - (21 if p.helmet else 19))
    shoulder = x + (2 if p.hand[0] > x + 1 else -2), y - 9
    c.stroke([shoulder, p.hand], "B", 2)
    c.stroke([shoulder, p.hand], "A")
    if p.sword is not None:
        c.add(sword(p.hand, p.sword))
    c.stamp("SS sS", *p.hand)
    return c


def draw(p: Pose) -> Cell:
    return figure(p).ink()


def idle(step: int) -> Cell:
    sink = (0, 0, 1, 1)[step % 4]
    return draw(Pose(sink=sink, hand=(3, sink - 8), sword=-45, scarf=135, wave=step / 4,
                     face="blink" if step == 10 else "calm"))


def run(step: int) -> Frame:
    swing = (3, 3, 4, 5, 5, 5, 4, 3)[step]
    pose = Pose(RUN[step], 2, BOB[step], hand=(swing, BOB[step] - 8), sword=-27, scarf=195, wave=step / 4)
    return Frame(draw(pose), 65, event="" if step % 4 else "step")


def attack() -> list[Frame]:
    wound = Pose(WIDE, -1, 1, hand=(-6, -12), sword=-135, scarf=140, face="fierce")
    struck = Pose(((-5, 0), (4, 0)), 3, 1, hand=(6, -8), sword=15, scarf=200, face="fierce")
    cut, trail, wisp = Cell(), Cell(), Cell()
    cut.smear((3, -12), (21, 12), -125, 75, 12)
    trail.smear((3, -12), (22, 12), -45, 85, 6)
    wisp.smear((3, -12), (22, 12), 15, 85, 2, "cCi")
    reach = (2, -23, 23, 23)
    return [Frame(draw(wound), 40), Frame(cut.add(draw(struck)), 60, reach),
            Frame(trail.add(draw(replace(struck, sink=2, hand=(5, -6), sword=20, wave=0.3))), 60, reach),
            Frame(wisp.add(draw(replace(struck, lean=2, hand=(4, -6), sword=10, wave=0.6))), 60),
            Frame(draw(Pose(WIDE, 1, hand=(2, -7), sword=-5, scarf=160)), 60)]


def climb(step: int) -> Cell:
    c = Cell()
    reach = (2, 1, -1, -2, -1, 1)[step]
    for x, side in ((-3, 1), (1, -1)):
        lift = max(0, 1 - side * reach)
        c.stroke([(x, -7), (x, -4 - lift)], "T", 2)
        c.stamp("nt nn", x, -3 - lift)
        hand = -7 if side > 0 else 5, -14 - side * reach
        c.stroke([(x, -10), (hand[0], hand[1] + 3)], "A", 2)
        c.stamp("SS ss BB", *hand)
    c.stamp("BBBBBb BBBBBb BBBBbb nnnnnd bBBBbb", -3, -10)
    c.stamp(BACK_OF_HEAD, -6, -21 + (abs(reach) == 2))
    c.stamp("rPPPPPrr .rrrrrp.", -4, -12)
    c.stroke([(0, -11), (reach / 2, -8)], "r", 2)
    return c.ink()


def dash(step: int) -> Cell:
    c = Cell()
    for row, (y, length) in enumerate(((-18, 7), (-13, 11), (-3, 8))):
        x = -8 - (step + row) % 3 * 3
        c.stroke([(x, y), (x - length, y)], "C")
        c.stroke([(x, y), (x - length // 2, y)], "w")
    return c.add(draw(Pose(((-8, 2), (-4, 1)), 5, 2, 1, (-3, -7), 180, 187, step / 3, "fierce")))


def wince(back: int) -> Cell:
    return figure(Pose(((-1, 0), (3, back)), -back - 1, hand=(-6, -9), sword=-160, scarf=-140, face="pain"))


def die() -> list[Frame]:
    """Thrown onto its back, while the helmet and the sword fly off."""
    limp = Pose(((-2, 0), (1, 1)), hand=(2, -9), sword=None, scarf=100, face="pain", helmet=False)
    frames = [Frame(wince(2).flash().ink(), 70), Frame(wince(2).ink(), 90)]
    # The body's turn and drop, where the helmet is, where the sword is and how it points, and the time.
    flight = ((-30, -4, (-6, -28), (6, -20, -45), 80), (-60, -3, (-11, -28), (9, -24, 0), 80),
              (-90, 2, (-16, -23), (11, -20, 45), 80), (-90, 0, (-20, -15), (12, -13, 90), 80),
              (-90, 3, (-23, -7), (12, -10, 90), 90), (-90, 3, (-25, -9), (12, -10, 85), 90),
              (-90, 3, (-26, -7), (12, -10, 90), 400))
    for angle, rise, hat, blade, ms in flight:
        c = figure(replace(limp, face="blink" if hat[0] < -22 else "pain")).turn(angle, (0, -8), (0, rise))
        c.stamp(HELMET, *hat)
        c.add(sword(blade[:2], blade[2]))
        c.stamp("y. nn nn", blade[0], blade[1] - 1)
        frames.append(Frame(c.ink().erase(c.y > 0), ms))
    return frames


def hero() -> Sprite:
    rising = Pose(RISE, 1, -1, hand=(4, -9), sword=0, scarf=125)
    falling = Pose(DROP, 0, 0, hand=(5, -10), sword=-45, scarf=-150)
    clinging = Pose(((1, 0), (2, 4)), -2, hand=(3, -11), sword=None, scarf=-145, face="fierce")
    return {
        "idle": loop(*timed(170, map(idle, range(12)))),
        "run": loop(*map(run, range(8))),
        "jump": once(Frame(draw(replace(rising, feet=((-2, 0), (0, 1)), sink=-2, scarf=110)), 80),
                     *timed(90, (draw(replace(rising, wave=wave)) for wave in (0.3, 0.6)))),
        "fall": loop(*timed(80, (draw(replace(falling, wave=step / 3)) for step in range(3)))),
        "attack": once(*attack()),
        "hurt": flinch(wince),
        "die": once(*die()),
        "climb": loop(*timed(90, map(climb, range(6)))),
        "cling": loop(*timed(90, (draw(replace(clinging, wave=step / 3)) for step in range(3)))),
        "dash": loop(*timed(50, map(dash, range(3)))),
    }
