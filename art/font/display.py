"""Make the sample game's rounded display face, by drawing a round pen along display_strokes.py."""
import math
from pathlib import Path
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from shapely.affinity import translate
from shapely.geometry import LineString, Point
from shapely.geometry.polygon import orient
from shapely.ops import unary_union

from display_strokes import KERNING, STROKES

TARGET = Path(__file__).resolve().parents[2] / "games/hydra/art/hydra.ttf"
EM, ASCENT, DESCENT = 1000, 900, 260
PEN, BEARING, SPACE, DIGIT = 80, 42, 270, 610  # The pen's radius, the gap at each side, and two advances.
STEPS = 16
FULLNESS = 0.9  # Below 1, an ellipse swells towards its box.
TIMESTAMP = 3_800_000_000  # Fixed, so that the file is the same every time.

Pair = tuple[float, float]


def quarter(start: Pair, end: Pair, level: bool) -> list[Pair]:
    points = []
    for step in range(1, STEPS + 1):
        turn = step / STEPS * math.pi / 2
        early, late = math.sin(turn) ** FULLNESS, 1 - abs(math.cos(turn)) ** FULLNESS
        across, up = (early, late) if level else (late, early)
        points.append((start[0] + (end[0] - start[0]) * across, start[1] + (end[1] - start[1]) * up))
    return points


def curve(start: Pair, control: Pair, end: Pair) -> list[Pair]:
    def along(axis: int, t: float) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * control[axis] + t * t * end[axis]
    return [(along(0, step / STEPS), along(1, step / STEPS)) for step in range(1, STEPS + 1)]


def inked(stroke: str) -> Any:
    words = stroke.split()
    radius = PEN * (1 if "," in words[0] else float(words.pop(0)))
    path: list[Pair] = []
    control = None
    for word in words:
        x, y = map(float, word.rstrip(">^~").split(","))
        if word.endswith("~"):
            control = (x, y)
        elif control:
            path += curve(path[-1], control, (x, y))
            control = None
        elif word.endswith((">", "^")):
            path += quarter(path[-1], (x, y), word.endswith(">"))
        else:
            path.append((x, y))
    return (LineString(path) if len(path) > 1 else Point(path[0])).buffer(radius)


def shape_of(character: str) -> tuple[Any, int]:
    """The outline, placed between its bearings, and the advance."""
    shape = unary_union([inked(stroke) for stroke in STROKES[character].split(";")])
    shape = shape.buffer(10).buffer(-10).simplify(0.7)  # Rounds the inner corners too.
    left, _, right, _ = shape.bounds
    advance = DIGIT if character.isdigit() else round(right - left) + 2 * BEARING
    overhang = 70 if character == "j" else 0  # Its tail passes under the letter before.
    return translate(shape, (advance - right - left) / 2 - overhang), advance - overhang


def glyph_of(shape: Any) -> Any:
    pen = TTGlyphPen(None)
    for polygon in getattr(shape, "geoms", [shape]):
        clockwise = orient(polygon, -1)
        for ring in [clockwise.exterior, *clockwise.interiors]:
            first, *rest = [(round(x), round(y)) for x, y in ring.coords[:-1]]
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)
            pen.closePath()
    return pen.glyph()


def name_of(character: str) -> str:
    return f"uni{ord(character):04X}"


def main() -> None:
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", "space")}
    metrics = {name: (SPACE, 0) for name in glyphs}
    for character in sorted(STROKES):
        shape, advance = shape_of(character)
        glyphs[name_of(character)] = glyph_of(shape)
        metrics[name_of(character)] = (advance, round(shape.bounds[0]))
    font = FontBuilder(EM, isTTF=True)
    font.updateHead(created=TIMESTAMP, modified=TIMESTAMP, macStyle=1)
    font.font.recalcTimestamp = False
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({0x20: "space", 0xA0: "space"} | {ord(each): name_of(each) for each in STROKES})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(metrics)
    font.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    font.setupNameTable({"familyName": "Hydra", "styleName": "Bold", "fullName": "Hydra Bold", "psName": "Hydra-Bold"})
    font.setupOS2(sTypoAscender=ASCENT, sTypoDescender=-DESCENT, usWinAscent=ASCENT, usWinDescent=DESCENT,
                  usWeightClass=700, fsSelection=0x20, fsType=0)
    font.setupPost()
    pairs = [f"pos {name_of(first)} {name_of(second)} {amount};"
             for firsts, seconds, amount in KERNING for first in firsts for second in seconds]
    font.addOpenTypeFeatures(f"feature kern {{ {' '.join(pairs)} }} kern;")
    font.save(TARGET)


if __name__ == "__main__":
    main()
