"""Draws Heist's art and makes its beeps. Usage: heist.py examples/heist"""
import math
import sys
import wave
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageDraw

INK, SKIN, GOLD, WHITE = "#14121f", "#f2c19a", "#ffd052", "#f4f1e8"
CELL = 32
Box = tuple[int, int, int, int, str]  # left, top, right, bottom, colour


@dataclass(frozen=True)
class Look:
    coat: str
    trim: str
    hat: str
    half_width: int = 3
    height: int = 5
    masked: bool = False


@dataclass(frozen=True)
class Pose:
    bob: int = 0
    stride: int = 0
    swing: int | None = None  # the club's angle from straight ahead
    lean: int = 0
    dazed: bool = False


# A sheet's columns: idle 0-1, walk 2-5, attack 6-8, hurt 9-10, die 11-14.
POSES = [
    Pose(), Pose(bob=1),
    Pose(stride=2), Pose(bob=-1), Pose(stride=-2), Pose(bob=-1),
    Pose(swing=-110, bob=1), Pose(swing=-10, stride=2), Pose(swing=35, stride=1),
    Pose(lean=12, dazed=True), Pose(lean=-8, dazed=True, bob=1),
    *(Pose(lean=lean, dazed=True) for lean in (15, 40, 70, 90)),
]


def picture(boxes: list[Box], size: tuple[int, int] = (16, 16)) -> Image.Image:
    image = Image.new("RGBA", size)
    for left, top, right, bottom, colour in boxes:
        ImageDraw.Draw(image).rectangle((left, top, right, bottom), colour)
    return image


def outlined(image: Image.Image) -> Image.Image:
    result = Image.new("RGBA", image.size)
    for offset in ((1, 0), (-1, 0), (0, 1), (0, -1)):
        result.paste(INK, offset, image)
    return Image.alpha_composite(result, image)


def figure(look: Look, pose: Pose, facing: int) -> Image.Image:
    """One frame, facing 0 (right), 90 (down) or 270 (up), with its feet at (16, 24)."""
    left, right, neck = 15 - look.half_width, 16 + look.half_width, 20 - look.height + pose.bob
    side = facing == 0
    step, lift = (pose.stride, 0) if side else (0, pose.stride // 2)
    boxes: list[Box] = [
        (13 + step, 20, 14 + step, 23 + lift, "#3b3a55"), (17 - step, 20, 18 - step, 23 - lift, "#3b3a55"),
        (left, neck, right, 20, look.coat), (left, 19, right, 19, look.trim), (12, neck - 6, 19, neck - 1, SKIN),
        (left - 1, neck + 2 + lift, left - 1, neck + 3 + lift, SKIN),
        (right + 1, neck + 2 - lift, right + 1, neck + 3 - lift, SKIN),
        (12, neck - 9, 19, neck - 6, look.hat), (13, neck - 10, 18, neck - 10, look.hat),
    ]
    if look.masked:
        boxes += [(left, neck + 2, right, neck + 2, look.trim), (12, neck - 4, 19, neck - 3, INK)]
        boxes += [(left, neck, right, neck, "#e5484d")]
    else:
        boxes += [(11, neck - 6, 21 if side else 20, neck - 6, look.trim), (15, neck, 16, 18, look.trim)]
    if facing == 270:
        boxes.append((12, neck - 5, 19, neck - 2, "#5a3a2a"))
    else:
        eye = "#e5484d" if pose.dazed else WHITE if look.masked else INK
        boxes += [(x, neck - 4, x, neck - 3, eye) for x in ((16, 18) if side else (14, 17))]
    image = picture(boxes, (CELL, CELL))
    if pose.swing is not None:
        angle = math.radians(facing + pose.swing)
        tip = (16 + 13 * math.cos(angle), neck + 2 + 11 * math.sin(angle))
        ImageDraw.Draw(image).line(((16, neck + 2), tip), "#c98a4b", 2)
    frame = Image.new("RGBA", image.size)
    ImageDraw.Draw(frame).ellipse((left - 2, 22, right + 2, 26), "#00000050")
    fallen = image.rotate(pose.lean, center=(16, 21), translate=(pose.lean // 15, 0))
    return Image.alpha_composite(frame, outlined(fallen))


def sheet(rows: list[list[Image.Image]]) -> Image.Image:
    width, height = rows[0][0].size
    image = Image.new("RGBA", (width * len(rows[0]), height * len(rows)))
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            image.paste(frame, (x * width, y * height))
    return image


def jewel(glint: int) -> Image.Image:
    image = picture([(3, 15, 12, 22, "#9a97b8"), (2, 13, 13, 15, "#d8d5ea")], (16, 24))
    draw = ImageDraw.Draw(image)
    draw.polygon([(2, 5), (5, 2), (10, 2), (13, 5), (8, 11), (7, 11)], "#3fd8f0")
    draw.polygon([(2, 5), (5, 2), (10, 2), (13, 5)], "#b0f6ff")
    draw.line((4 + 2 * glint, 3, 5 + glint, 8), WHITE)
    return outlined(image)


def pictures() -> dict[str, Image.Image]:
    looks = {
        "thief": Look(WHITE, "#2b2a40", "#55527a", masked=True),
        "guard": Look("#3d6fe0", GOLD, "#2a4ab0"),
        "warden": Look("#c2303f", GOLD, "#7a1830", half_width=6, height=8),
        "janitor": Look("#4aa86a", WHITE, "#b9bccb"),
    }
    art = {name: sheet([[figure(look, pose, facing) for pose in POSES] for facing in (90, 0, 270)])
           for name, look in looks.items()}
    wall: list[Box] = [(0, 0, 15, 15, "#5b4a78"), (0, 0, 15, 1, "#9483b5"), (0, 12, 15, 15, "#3a2e52"),
                       (0, 11, 15, 11, "#7b6a9c"), (3, 2, 3, 10, "#534370"), (11, 2, 11, 10, "#534370")]
    art["wall"] = picture(wall)
    art["roof"] = picture([(0, 0, 15, 15, "#171527"), (0, 0, 14, 14, "#1b192e")])
    art["painting"] = picture(wall + [(2, 3, 13, 11, GOLD), (3, 4, 12, 10, "#6fb7e0"), (3, 8, 12, 10, "#3f8f58"),
                                      (9, 5, 10, 6, WHITE), (4, 7, 7, 7, "#3f8f58")])
    art["floor"] = picture([(0, 0, 31, 31, "#2f3552"), (0, 0, 15, 15, "#353c5c"), (16, 16, 31, 31, "#353c5c"),
                            (3, 3, 5, 3, "#3e4669"), (24, 26, 27, 26, "#3e4669")], (32, 32))
    art["carpet"] = picture([(0, 0, 15, 15, "#66263f"), (7, 5, 8, 10, "#80344c"), (5, 7, 10, 8, "#80344c")])
    art["stairs"] = picture([(0, 4 * n, 15, 4 * n + 3, f"#{'5 7 9 b'.split()[n] * 4}cc") for n in range(4)])
    art["plant"] = outlined(picture([(5, 10, 10, 14, "#b8653c"), (2, 4, 13, 8, "#2f7d4f"), (4, 1, 11, 9, "#3f9c5f"),
                                     (5, 2, 7, 4, "#74cc7c"), (9, 5, 10, 6, "#74cc7c")]))
    art["statue"] = outlined(picture([(2, 10, 13, 14, "#7d7aa0"), (2, 10, 13, 11, "#aaa7c8"),
                                      (4, 7, 11, 9, "#d8d5ea"), (6, 1, 9, 6, WHITE), (9, 2, 9, 6, "#aaa7c8")]))
    art["door"] = picture([(0, 0, 15, 15, INK), (1, 1, 14, 15, "#a5632f"), (4, 1, 4, 15, "#7d4522"),
                           (11, 1, 11, 15, "#7d4522"), (5, 5, 10, 11, GOLD), (7, 7, 8, 9, INK)])
    art["key"] = outlined(picture([(2, 5, 6, 10, GOLD), (4, 7, 4, 8, INK), (7, 7, 13, 8, GOLD),
                                   (10, 9, 10, 10, GOLD), (13, 9, 13, 10, GOLD)]))
    art["heart"] = outlined(picture([(1, 2, 9, 5, "#f0485c"), (2, 1, 4, 6, "#f0485c"), (6, 1, 8, 6, "#f0485c"),
                                     (4, 6, 6, 8, "#f0485c"), (2, 2, 3, 2, WHITE)], (11, 10)))
    art["jewel"] = sheet([[jewel(glint) for glint in range(4)]])
    return art


def beep(path: Path, pitches: list[int], seconds_each: float) -> None:
    rate = 8000
    count = int(rate * seconds_each)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 1, rate, 0, "NONE", ""))
        file.writeframes(bytes(round(128 + 50 * (1 - n / count) * math.sin(math.tau * pitch * n / rate))
                               for pitch in pitches for n in range(count)))


def main(folder: Path) -> None:
    for part in ("art", "sounds"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for name, image in pictures().items():
        image.save(folder / "art" / f"{name}.png", optimize=True)
    beep(folder / "sounds/alarm.wav", [880, 660], 0.2)
    beep(folder / "sounds/calm.wav", [660, 520, 390], 0.12)
    beep(folder / "sounds/talk.wav", [300, 380, 270, 340], 0.06)
    beep(folder / "sounds/locked.wav", [140, 110], 0.08)
    beep(folder / "sounds/whistle.wav", [1500, 1800] * 4, 0.04)
    beep(folder / "sounds/step.wav", [130], 0.03)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
