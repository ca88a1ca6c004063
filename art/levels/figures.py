"""The fox and the guard. A sheet has the rows down, right and up: 2 frames of idle, 4 of walk and 3 of attack."""
from dataclasses import dataclass
from math import cos, radians, sin

from PIL import Image, ImageDraw

from .paint import FIRE, INK, ROSE, STONE, WATER, WHITE, WOOD, blank, outlined, over, pack, shadow, stamp

SIZE = 32
PIVOT = (16, 19)
COLOURS = {"k": INK, "W": WHITE, "w": "#e0c8b8", "Y": FIRE[3], "O": FIRE[2], "o": "#c04c30", "p": ROSE[2],
           "B": WATER[1], "b": WATER[0], "C": WATER[2], "L": WOOD[1], "R": ROSE[1], "r": ROSE[0],
           "H": STONE[5], "S": STONE[4], "s": STONE[3], "V": "#9c54c8", "v": "#68389c"}

# Each drawing faces down, right and up, side by side.
FOX = """
    ..o........o.. .....o...o.... ..o........o..
    ..OO......OO.. .....OO..oo... ..OO......Oo..
    ..OpO....OpO.. .....OpO.ooo.. ..OOO....OOo..
    ..OOOOOOOOOo.. ....OOOOOOOO.. ..OOOOOOOOOo..
    .OOYYOOOOOOoo. ....OYYOOOOO.. .OOYYOOOOOOoo.
    .OOOkOOOOkOoo. ....OOOOOkOO.. .OOYOOOOOOOoo.
    .WOOkOOOOkOow. ....oOOOOkOOOk .WOOOOOOOOoow.
    .WWWWWkkWWWww. WW..oOWWWWWWW. .WoOOOOOOooow.
    ..wWWWWWWWww.. WWO..wwWWWw... ..oooooooooo..
    ...CCBBBBBb... OOOo.CCBBBb... ...CCBBBBBb...
    ..OCBBBBBBbo.. .OOooCBOBBb... ..OCBBOOBBbo..
    ..WLLLYYLLLw.. ..oooLLWLLY... ..WLLOOOoLLw..
    ...BBBBBBbb... .....BBBBbb... ...BBOWWobb...
"""
GUARD = """
    ......RR...... ....RRRR...... ......RR......
    .....RRRr..... ...RRrrr...... .....RRRr.....
    ....SHHSSs.... ...r.SHHSs.... ....SHRrSs....
    ...SHHSSSSs... ....SHHSSSs... ...SHHRrSSs...
    ..SHHSSSSSss.. ...SHHSSSSSs.. ..SHHSSrSSss..
    ..SkkkkkkkkS.. ...SHSSkkkkk.. ..SHSSSSSSss..
    ..SkYYkkYYks.. ...SSSSkkYYk.. ..SSSSSSSSss..
    ..SSSSkkSSss.. ...sSSSSSSks.. ..sSSSSSSsss..
    ...ssskksss... ....ssssssk... ...ssssssss...
    .HSVVVVVVVvSs. ....VHHSVVv... .HSVVVVVVVvSs.
    .SsVVVYYVVvss. ....VSSsVYv... .SsVVVVVVVvss.
    ...LLLYYLLL... ....LLssLLY... ...LLLLLLLL...
    ...VVVvvVvv... ....VVVVVvv... ...VVVVVVvv...
"""


@dataclass(frozen=True)
class Pose:
    bob: int = 0  # How far the body sinks.
    step: int = 0  # Which foot is forward: -1, 0 or 1.
    lunge: int = 0
    swing: int | None = None  # Degrees from the facing to the blade.
    trail: bool = False


# The blade crosses the facing on the middle frame, which is where a stock creature's hit lands.
POSES = (Pose(), Pose(bob=1), Pose(-1, 1), Pose(), Pose(-1, -1), Pose(),
         Pose(lunge=-1, swing=-95), Pose(step=1, lunge=2, swing=25, trail=True), Pose(bob=1, lunge=1, swing=60))


def feet(facing: int, pose: Pose, colour: str) -> Image.Image:
    image = blank(SIZE, SIZE)
    for side in (-1, 1):
        if facing == 0:
            x, y = 16 + side * (1 + abs(pose.step) * 2) - (side < 0), 20 - (side * pose.step > 0)
        else:
            x, y = 15 + side * 2, 20 - 2 * (side * pose.step > 0)
        ImageDraw.Draw(image).rectangle((x, 17, x + 1, y), colour)
    return image


def blade(facing: int, swing: int, hand: tuple[int, int]) -> Image.Image:
    def at(along: float, aside: float = 0) -> tuple[int, int]:
        turn = radians(facing + swing)
        return (round(hand[0] + along * cos(turn) - aside * sin(turn)),
                round(hand[1] + along * sin(turn) + aside * cos(turn)))
    image = blank(SIZE, SIZE)
    pen = ImageDraw.Draw(image)
    pen.line((at(3), at(9)), STONE[5], 2)
    pen.line((at(3, -2), at(3, 2)), FIRE[3])
    return image


def frame(body: Image.Image, boots: str, facing: int, pose: Pose) -> Image.Image:
    dx, dy = round(pose.lunge * cos(radians(facing))), round(pose.lunge * sin(radians(facing)) / 2)
    image = outlined(over(feet(facing, pose, boots), body, 9 + dx, 6 + dy + pose.bob))
    if pose.swing is not None:
        x, y = hand = (16 + 2 * dx, {0: 14 if pose.lunge < 0 else 16, 90: 17, 270: 12}[facing] + dy)
        sword = blank(SIZE, SIZE)
        if pose.trail:
            ImageDraw.Draw(sword).arc((x - 10, y - 10, x + 10, y + 10), facing - 65, facing + 20, WHITE, 2)
        raised = 35 if facing == 0 and pose.lunge < 0 else 0  # Further back, or the head would hide it.
        sword = over(sword, outlined(blade(facing, pose.swing - raised, hand)))
        image = over(sword, image) if facing == 270 or pose.lunge < 0 else over(image, sword)
    return over(shadow(image.size, (PIVOT[0], PIVOT[1] + 2), 6.5, 2.5), image)


def sheet(drawing: str, boots: str) -> Image.Image:
    bodies = [stamp(" ".join(drawing.split()[view::3]), COLOURS) for view in range(3)]
    return pack([frame(body, boots, facing, pose) for body, facing in zip(bodies, (90, 0, 270)) for pose in POSES],
                len(POSES))


def hero() -> Image.Image:
    return sheet(FOX, WOOD[1])


def guard() -> Image.Image:
    return sheet(GUARD, STONE[3])
