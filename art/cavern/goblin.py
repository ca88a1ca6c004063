"""The goblin: all ears and nose, under a club too heavy for it."""
from dataclasses import dataclass, replace

from .cell import Cell, Spot, ahead
from .clips import Frame, Sprite, loop, once, timed
from .gait import BOB, DROP, RISE, RUN, STAND, WIDE, Feet, leg
from .particles import flinch, puff, twinkle, vanish

BROW = "...oo...... ..roLLLL... .GLLLLLLG.."
FACES = {
    "sly": "GGggGGggGG. GGwkGGwkGG. GGwkGGLLLLL gGGGGGGGGg. .gGkwkkwg.. ..gGGGGg...",
    "yell": "GGkkGGkkGG. GGwrGGwrGG. GGGGGGLLLLL gGkwkkkwGg. .gkmPPkk... ..gGGGGg...",
    "pain": "GGGGGGGGGG. GGkkGGkkGG. GGGGGGLLLLL gGGGGGGGGg. .gGGkmkGg.. ..gGGGGg...",
}
EARS = ("L.... GLL.. .GqLL .gqqG ..ggG", "..... ..... LLLLL gGqqG ..ggG")
BODY = ".pppp. prrrrp rPPPPr dnnyyn .rrrp."


@dataclass(frozen=True)
class Pose:
    feet: Feet = STAND
    lean: int = 1
    sink: int = 0
    hand: Spot = (3, -6)
    club: int | None = -50
    ear: int = 0
    face: str = "sly"


def club(c: Cell, hand: Spot, degrees: int) -> None:
    grip = hand[0] + 1, hand[1] + 1
    head = ahead(grip, degrees, 9)
    c.solid(c.line((*grip, 0.9), (*ahead(grip, degrees, 4), 1.2), (*head, 2.5)), "ntT")
    for turn in (-80, 0, 80):
        c.stroke([ahead((head[0] - 0.5, head[1] - 0.5), degrees + turn, 2.6)], "6")


def figure(p: Pose) -> Cell:
    c = Cell()
    x, y = p.lean // 2, p.sink
    if p.club is not None:
        club(c, p.hand, p.club)
    leg(c, (x, y - 4), p.feet[1], "g", "gg. ggg")
    leg(c, (x - 2, y - 4), p.feet[0], "G", "GG. GGL")
    c.stroke([(x, y - 7), p.hand], "G", 2)
    c.stamp(BODY, x - 3, y - 8)
    c.stamp("LL GG", *p.hand)
    c.stamp(EARS[p.ear], p.lean - 9, y - 16)
    c.stamp(BROW, p.lean - 5, y - 17)
    c.stamp(FACES[p.face], p.lean - 5, y - 14)
    return c


def draw(p: Pose) -> Cell:
    return figure(p).ink()


def attack() -> list[Frame]:
    wound = Pose(WIDE, -2, 1, (-7, -9), -140, 1, "yell")
    struck = Pose(WIDE, 4, 2, (7, -6), 5, 1, "yell")
    swing, trail = Cell(), puff(1, -3)
    swing.smear((2, -7), (19, 17), -125, 22, 9, "oYw")
    reach = (3, -18, 18, 18)
    return [Frame(draw(Pose(WIDE, 0, 1, (4, -9), -75)), 90), Frame(draw(Pose(WIDE, -1, -1, (-2, -16), -110)), 90),
            Frame(twinkle(draw(wound), -14, -17, 3), 100), Frame(draw(replace(wound, lean=-3, club=-155)), 70),
            Frame(swing.add(draw(struck)), 60, reach), Frame(draw(struck).add(trail, 21), 70, reach),
            Frame(draw(replace(struck, face="sly")).add(puff(3, -3), 22), 140),
            Frame(draw(Pose(WIDE, 2, 1, (4, -6), -25)), 100)]


def wince(back: int) -> Cell:
    return figure(Pose(((-2, 0), (2, back)), -back, 0, (4, -8), -70, 1, "pain"))


def goblin() -> Sprite:
    limp = Pose(hand=(3, -7), club=None, ear=0, face="pain")
    return {
        "idle": loop(*timed(170, (draw(Pose(sink=sink, hand=(4, sink - 6), club=club, ear=ear))
                                  for sink, club, ear in ((0, -50, 0), (1, -50, 0), (1, -42, 1), (0, -42, 0))))),
        "run": loop(*timed(70, (draw(Pose(feet, 3, bob, (-5, bob - 7), -155 - 6 * bob, int(bob < 0)))
                                for feet, bob in zip(RUN, BOB)))),
        "jump": once(Frame(draw(Pose(((-2, 0), (0, 1)), 1, -2, (4, -8), -20, 1)), 80),
                     Frame(draw(Pose(RISE, 1, -1, (4, -8), -35, 1)), 120)),
        "fall": loop(*timed(100, (draw(Pose(DROP, 0, 0, (5, -10), club, ear, "yell"))
                                  for club, ear in ((-70, 0), (-62, 1))))),
        "attack": once(*attack()),
        "hurt": flinch(wince),
        "die": once(Frame(wince(2).flash().ink(), 60), Frame(wince(2).turn(-35, (0, -7), (-1, -3)).ink(), 90),
                    Frame(figure(limp).turn(-90, (0, -7), (-2, -2)).ink(), 80),
                    Frame(figure(limp).turn(-90, (0, -7), (-2, 1)).ink(), 220), *vanish(-6)),
    }
