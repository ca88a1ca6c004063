"""Make the stock pixel font from pixel_glyphs.txt, composing the accented letters.

That file holds blocks: a line of characters, then their rows from the top of a capital. Seven rows reach the baseline.
"""
import unicodedata
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TARGET = HERE.parents[1] / "stock/fonts/pixel.bdf"
SIZE, ASCENT, DESCENT, CAPITAL, SPACE = 10, 10, 2, 7, 3

# Marks by their Unicode names. Some have a second shape, to sit evenly on a letter of even width.
ABOVE = {
    "GRAVE ACCENT": ["#. .#"], "ACUTE ACCENT": [".# #."], "CIRCUMFLEX ACCENT": [".#. #.#", ".##. #..#"],
    "TILDE": [".##.# #..#.", ".#.# #.#."], "MACRON": ["###", "####"], "BREVE": ["#...# .###.", "#..# .##."],
    "DOT ABOVE": ["#"], "DIAERESIS": ["#.#", "#..#"], "RING ABOVE": [".#. #.# .#.", ".##. #..# .##."],
    "DOUBLE ACUTE ACCENT": [".#..# #..#.", ".#.# #.#."], "CARON": ["#.# .#.", "#..# .##."],
}
BELOW = {"CEDILLA": ".# ##", "OGONEK": "#. ##", "COMMA BELOW": ".# #."}

# Letters that look like others.
TWINS = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΥΧκμνο" "АВГЕКМНОПРСТФХЅІЈ" "аекорсухѕіјћ" "Đ−‐΄",
                 "ABEZHIKMNOPTYXĸµvo" "ABΓEKMHOΠPCTΦXSIJ" "aeĸopcyxsijħ" "Ð--´"))
PAIRS = {"Ĳ": "IJ", "ĳ": "ij", "ŀ": "l·", "ŉ": "’n"}
DOTLESS = {"i": "ı", "j": "ȷ", "і": "ı"}
WANTED = [*range(0x20, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x180), *range(0x218, 0x21C), 0x37E,
          *range(0x384, 0x3CF), *range(0x400, 0x460)]


@dataclass(frozen=True)
class Glyph:
    pixels: frozenset[tuple[int, int]]  # y grows upward, from 0 on the baseline.
    width: int

    @property
    def top(self) -> int:
        return max(y for _, y in self.pixels)

    def with_part(self, part: "Glyph", right: int, up: int) -> "Glyph":
        """Both together, widened to hold the part."""
        shift = max(0, -right)
        pixels = {(x + shift, y) for x, y in self.pixels} | {(x + right + shift, y + up) for x, y in part.pixels}
        return Glyph(frozenset(pixels), max(self.width, right + part.width) + shift)


def drawn(rows: list[str], top: int) -> Glyph:
    if len({len(row) for row in rows}) != 1:
        raise ValueError(f"rows of unequal length: {rows}")
    pixels = {(x, top - y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}
    return Glyph(frozenset(pixels), len(rows[0]))


def mark(shape: str) -> Glyph:
    rows = shape.split()
    return drawn(rows, len(rows) - 1)


def read_glyphs() -> dict[str, Glyph]:
    glyphs = {" ": Glyph(frozenset(), SPACE)}
    for block in (HERE / "pixel_glyphs.txt").read_text(encoding="utf-8").strip().split("\n\n"):
        for character, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            glyphs[character] = drawn(rows, CAPITAL - 1)
    return glyphs


def accented(base: Glyph, name: str) -> Glyph:
    if name in BELOW:
        part = mark(BELOW[name])
        return base.with_part(part, base.width - part.width if name == "OGONEK" else (base.width - 1) // 2, -2)
    shapes = [mark(shape) for shape in ABOVE[name]]
    part = shapes[-1] if base.width % 2 == 0 else shapes[0]
    right = (base.width - part.width + (name == "ACUTE ACCENT")) // 2
    return base.with_part(part, right, min(base.top + 2, ASCENT - 1 - part.top))


def composed(character: str, glyphs: dict[str, Glyph]) -> Glyph:
    letter, *marks = list(unicodedata.normalize("NFD", character))
    names = [unicodedata.name(each).removeprefix("COMBINING ") for each in marks]
    if names == ["ACUTE ACCENT"] and "GREEK CAPITAL" in unicodedata.name(character):
        return glyphs[letter].with_part(mark("# #"), -2, CAPITAL - 2)
    if character == "ģ":  # Its tail leaves no room below.
        return accented(glyphs[letter], "ACUTE ACCENT")
    glyph = glyphs[DOTLESS.get(letter, letter) if any(name in ABOVE for name in names) else letter]
    for name in names:
        glyph = accented(glyph, "COMMA BELOW" if name == "CEDILLA" and letter in "GKkLlNnRr" else name)
    return glyph


def all_glyphs() -> dict[str, Glyph]:
    glyphs = read_glyphs()
    glyphs |= {twin: glyphs[model] for twin, model in TWINS.items()}
    for character, (first, second) in ((key, tuple(pair)) for key, pair in PAIRS.items()):
        glyphs[character] = glyphs[first].with_part(glyphs[second], glyphs[first].width + 1, 0)
    glyphs["Ґ"] = glyphs["Г"].with_part(mark("#"), glyphs["Г"].width - 1, CAPITAL)
    for character in map(chr, WANTED):
        if character not in glyphs and unicodedata.category(character) != "Cn":
            glyphs[character] = composed(character, glyphs)
    return glyphs


def bdf_character(character: str, glyph: Glyph) -> str:
    heights = [y for _, y in glyph.pixels]
    rows = range(max(heights), min(heights) - 1, -1) if heights else range(0)
    digits = (glyph.width + 7) // 8 * 2
    bitmap = [sum(1 << 4 * digits - 1 - x for x, y in glyph.pixels if y == row) for row in rows]
    return "\n".join([
        f"STARTCHAR uni{ord(character):04X}", f"ENCODING {ord(character)}",
        f"SWIDTH {(glyph.width + 1) * 1000 // SIZE} 0", f"DWIDTH {glyph.width + 1} 0",
        f"BBX {glyph.width} {len(rows)} 0 {min(heights, default=0)}", "BITMAP",
        *(f"{bits:0{digits}X}" for bits in bitmap), "ENDCHAR"])


def main() -> None:
    glyphs = all_glyphs()
    properties = [f"PIXEL_SIZE {SIZE}", f"FONT_ASCENT {ASCENT}", f"FONT_DESCENT {DESCENT}",
                  'CHARSET_REGISTRY "ISO10646"', 'CHARSET_ENCODING "1"']
    lines = [
        "STARTFONT 2.1", "COMMENT Made by art/font/pixel.py",
        f"FONT -Bestiary-Pixel-Medium-R-Normal--{SIZE}-{SIZE * 10}-72-72-P-50-ISO10646-1", f"SIZE {SIZE} 72 72",
        f"FONTBOUNDINGBOX {max(glyph.width for glyph in glyphs.values())} {ASCENT + DESCENT} 0 {-DESCENT}",
        f"STARTPROPERTIES {len(properties)}", *properties, "ENDPROPERTIES", f"CHARS {len(glyphs)}",
        *(bdf_character(character, glyphs[character]) for character in sorted(glyphs)), "ENDFONT"]
    TARGET.write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main()
