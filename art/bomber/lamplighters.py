"""The two players: one build, and a helmet and colours each."""
from dataclasses import dataclass, replace

from PIL import Image

from cavern.cell import Spot, ahead
from cavern.particles import puff, twinkle

from .pixels import DOWN, LEFT, RIGHT, UP, WAYS, Pixels, figure, sheet, swapped

DOME = "....999988.... ..9999998888.. .999998888887. .999888888887. 98888888888777 "
HEADS = {
    DOWN: DOME + "BAAABBBBBBBBbb 87nnnsnnnsnn77 87nSSSSSSSSn77 87SSSSSSSSSS77 .7SqSSSSSSqS7. ..7sSSSSSSs7..",
    RIGHT: DOME + "BAAABBBBBBBBBB 888yy7nnnnsnn. 88yYyonSSSSSS. 78yyoonSSSSSSS .77oo7SSqSSSS. ..7777sSSSSs..",
    UP: DOME + "BAAABBBBBBBBbb 77777777777777 y888888888877o o888888888777o .788888887777. ..7777777777..",
}
COATS = {DOWN: "roooooor BABBByob BABBByob dnnYynnd BBBbbBbb", RIGHT: ".roooor. .bBBBAB. .bBBBAB. .dnnnnY. bbBBBBB.",
         UP: "roooooor BAyoBBBb BAyoBBBb dnnnnnnd BBBBBBbb"}
FACES = {"calm": "........ .k....k. .k....k. ........", "joy": ".k....k. k.k..k.k ........ ...mm... ...PP...",
         "pain": "k......k .kk..kk. k......k ...mm... ...mm...", "out": "k.k..k.k .k....k. k.k..k.k ...mm..."}
PROFILES = {"calm": "........ .......k .......k", "pain": "......k. .......k ......k. .......m"}
FLAMES = ("..y. .yY. yYwy", ".y.. .Yy. yYwy", ".... .yy. yYwy", ".y.. yYy. ywYy")
GOGGLES = {DOWN: "..yy....yy.. .yiCo..yiCo. .yCcoyyyCco. ..oo....oo..",
           RIGHT: ".........yy. ........yiCo ........yCco .........oo."}
CREST = ".QR. QRRM QRRM QRRM RRRM .RM."
CREST_FROM_SIDE = ".Q..Q..Q.. .RQ.RQ.RQ. QRRRRRRRRR RRRMMMMMRM MRM....... MM........"
SMALL_BOMB = ".xxx. x6Xx0 xXxx0 xxx00 .000."


@dataclass(frozen=True)
class Pose:
    way: Spot = DOWN
    stride: int = 0  # Which foot leads: -1, 1, or 0 for neither.
    sink: int = 0
    lean: int = 0
    face: str = "calm"
    hands: tuple[Spot, Spot] | None = None  # They swing with the stride, unless they are placed.
    bomb: Spot | None = None
    flame: int = 0
    hop: int = 0  # Tucks the feet up.
    sooty: bool = False


def dressed(kind: str, p: Pose, drawing: str) -> str:
    if p.sooty:
        return swapped(drawing, "789bBAsSqnyYordk", "0xX0xXx330xXx00w")
    return swapped(drawing, "789bBA", "0xXMRQ") if kind == "rival" else drawing


def head(kind: str, p: Pose, way: Spot) -> Pixels:
    c = figure()
    c.stamp(dressed(kind, p, HEADS[way]), -7, 5)
    if way != UP:
        c.stamp(dressed(kind, p, (FACES if way == DOWN else PROFILES)[p.face]), -4, 11)
    if kind == "hero":
        c.stamp(dressed(kind, p, "yYyo"), -2, 4)
        if way != RIGHT:
            c.stamp(dressed(kind, p, "AB AB AB BB Bb"), -1, 5)
        if not p.sooty:
            c.stamp(FLAMES[p.flame % 4], -2, 1)
    else:
        crest, x = (CREST_FROM_SIDE, -6) if way == RIGHT else (CREST, -2)
        c.stamp(swapped(crest, "MRQ", "0xX") if p.sooty else crest, x, 2)
        if way != UP and not p.sooty:
            c.stamp(GOGGLES[way], -6 + way[0], 7)
    return c


def bomb(c: Pixels, at: Spot) -> None:
    held = figure()
    held.stamp(SMALL_BOMB, *at)
    c.add(held.ink()).stamp(".r o.", at[0] + 2, at[1] - 2)


def body(kind: str, p: Pose) -> Pixels:
    way, c = RIGHT if p.way == LEFT else p.way, figure()
    if way == RIGHT:
        feet = ((-2 - 3 * p.stride, 21), (-2 + 3 * p.stride, 21)) if p.stride else ((0, 21), (-3, 21))
        hands = p.hands or ((-1 + 4 * p.stride, 18), (-1 - 3 * p.stride, 18))
        c.stamp(dressed(kind, p, "yy. .oy" if p.flame % 2 else "..y yyo"), -6, 16 + p.sink // 2)
    else:
        feet = (-4, 21 - (p.stride < 0)), (1, 21 - (p.stride > 0))
        hands = p.hands or ((-6 + (p.stride < 0), 18 - p.stride), (4 - (p.stride > 0), 18 + p.stride))
    c.stamp(dressed(kind, p, COATS[way]), -4, 16 + min(p.sink, 1) - p.hop)
    for index, (x, y) in enumerate(feet):
        lifted = way != RIGHT and y < 21
        c.stamp(dressed(kind, p, "dnd ddd" if lifted or way == RIGHT and not index else "tTt ntn"), x, y - p.hop)
    if way != RIGHT:
        for side, (x, y) in zip((-4, 4), hands):
            sleeve = c.line((side, 17.5 + min(p.sink, 1), 1), (x + 1, max(y + 1, 16), 1), (x + 1, y + 1, 1))
            c.flat(sleeve, dressed(kind, p, "B"))
    c.add(head(kind, p, way), p.lean, p.sink)
    c.ink()
    if p.bomb and way != UP:
        bomb(c, p.bomb)
    for x, y in hands[way == RIGHT:]:
        glove = figure()
        glove.stamp("XX xx" if p.sooty else "99 87", x, y)
        glove.ink()
        if not p.hands:  # Within the coat a whole outline would swallow the small body.
            glove.erase(c.drawn() & ~glove.box(x, y, 2, 2))
        c.add(glove)
    return c.mirrored(p.way == LEFT)


def draw(kind: str, p: Pose) -> Pixels:
    return body(kind, p).shadowed((0, 21.5), 7.4, 2.7)


def walk(kind: str) -> Image.Image:
    return sheet(*[[draw(kind, Pose(way, stride, abs(stride), flame=step)) for step, stride in enumerate((0, 1, 0, -1))]
                   for way in WAYS])


def attack(kind: str) -> Image.Image:
    def poses(way: Spot) -> list[Pose]:
        p = Pose(way)
        if way == DOWN:
            return [replace(p, hands=((-5, 18), (4, 18)), bomb=(-2, 16)),
                    replace(p, sink=2, hands=((-5, 19), (4, 19)), bomb=(-2, 18), flame=1),
                    replace(p, sink=3, hands=((-5, 21), (3, 21)), flame=2), replace(p, sink=1, flame=3)]
        if way == UP:
            return [replace(p, hands=((-7, 16), (5, 16))), replace(p, sink=2, hands=((-7, 18), (5, 18)), flame=1),
                    replace(p, sink=3, hands=((-7, 20), (5, 20)), flame=2), replace(p, sink=1, flame=3)]
        return [replace(p, hands=((0, 0), (1, 18)), bomb=(3, 16)),
                replace(p, stride=1, sink=2, lean=1, hands=((0, 0), (2, 19)), bomb=(4, 18), flame=1),
                replace(p, stride=1, sink=3, lean=2, hands=((0, 0), (5, 20)), flame=2), replace(p, sink=1, flame=3)]

    return sheet(*[[draw(kind, p) for p in poses(way)] for way in WAYS])


def hurt(kind: str) -> Image.Image:
    def frames(way: Spot) -> list[Pixels]:
        hands = ((0, 0), (4, 17)) if way[0] else ((-7, 16), (5, 16))
        p = Pose(way, abs(way[0]), 0, -abs(way[0]), "pain", hands)
        white = body(kind, p)
        white.paint(white.inside(), "w")
        return [white.shadowed((0, 21.5), 7.4, 2.7), draw(kind, replace(p, sink=1, flame=2))]

    return sheet(*map(frames, WAYS))


def die(kind: str) -> Image.Image:
    """Singed black, the lamplighter blinks, slumps, and goes up in smoke."""
    shock = Pose(face="pain", hands=((-9, 13), (7, 13)))
    burnt = Pose(hands=((-8, 17), (6, 17)), sooty=True)
    frames = [draw(kind, p) for p in (shock, burnt, replace(burnt, face="out", sink=1),
                                      replace(burnt, face="out", sink=4, hands=((-8, 21), (6, 21))))]
    for age, c in enumerate(frames[1:]):
        c.stamp(("56 65", ".6. 656 .5.", ".66. 6655 .55.")[age], 3 + age, 2 - age // 2)
    for age in range(1, 5):
        c = figure()
        if age < 4:
            c.solid(c.disc(0, 21, 7 - age, 0.4), "0xX")
        c.add(puff(age, 0, (0, 2.1, 1.9, 1.7, 1.3)[age], "456"), 0, 15)
        for angle in range(age * 25, 360 + age * 25, 120):
            if age < 4:
                twinkle(c, *ahead((0, 12), angle, 6 + age), 2 - age // 2)
        frames.append(c)
    return sheet(frames)


def win(kind: str) -> Image.Image:
    p = Pose(face="joy")
    frames = [draw(kind, pose) for pose in (
        replace(p, sink=2, hands=((-7, 18), (5, 18))), replace(p, hands=((-9, 14), (7, 14)), hop=1, flame=1),
        replace(p, hands=((-10, 11), (8, 11)), hop=2, flame=3), replace(p, sink=1, hands=((-9, 14), (7, 14)), flame=2))]
    for c, reach in zip(frames[1:], (1, 2, 1)):
        twinkle(twinkle(c, -9, 4, reach), 8, 3, 3 - reach)
    return sheet(frames)
