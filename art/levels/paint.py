"""The palette and the pixel tools that the three games share. Light falls from the top left."""
from random import Random
from typing import Callable, Sequence

from PIL import Image, ImageColor

Shader = Callable[[int, int], str]  # The colour of a pixel.

TILE = 16
CLEAR, INK, WHITE, SHADOW = "#00000000", "#221a33", "#fff8ec", "#1a143c50"
# Each ramp runs from dark to light.
GRASS = ("#4a9450", "#5ca854", "#6cb65a", "#8ccc68")
LEAF = ("#173c3c", "#1f5644", "#2c7448", "#44944c", "#74bc58")
SAND = ("#a87c54", "#cca068", "#e0bc80", "#f0d8a0")
WATER = ("#2c5c9c", "#3c80c4", "#5ca8e0", "#c4ecf8")
WOOD = ("#54303c", "#80503c", "#ac7444", "#d4a05c")
STONE = ("#302a48", "#443e60", "#5a567c", "#7c7c9c", "#a4a8c0", "#d0d4e0")
FIRE = ("#782438", "#c83c30", "#f07830", "#ffb840", "#fff0a0")
ROSE = ("#a82c50", "#ec5068", "#ffa8b0")
GLOW = ("#2878a0", "#40d0d0", "#c0fff0")


def grain(*place: int) -> float:
    """From 0 to 1, and always the same for one place."""
    return Random(repr(place)).random()


def pick(ramp: Sequence[str], level: float) -> str:
    return ramp[max(0, min(len(ramp) - 1, int(level)))]


def shade(shader: Shader, width: int = TILE, height: int = TILE) -> Image.Image:
    image = Image.new("RGBA", (width, height))
    image.putdata([ImageColor.getcolor(shader(x, y), "RGBA") for y in range(height) for x in range(width)])
    return image


def stamp(drawing: str, colours: dict[str, str]) -> Image.Image:
    """A picture from rows of letters, in which a dot is clear."""
    rows = drawing.split()
    return shade(lambda x, y: CLEAR if rows[y][x] == "." else colours[rows[y][x]], len(rows[0]), len(rows))


def over(below: Image.Image, above: Image.Image, x: int = 0, y: int = 0) -> Image.Image:
    result = below.copy()
    result.alpha_composite(above, (x, y))
    return result


def blank(width: int = TILE, height: int = TILE) -> Image.Image:
    return Image.new("RGBA", (width, height))


def outlined(image: Image.Image, colour: str = INK) -> Image.Image:
    """The line skips diagonals, which keeps corners round."""
    line = blank(*image.size)
    for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        line.paste(colour, (x, y, x + image.width, y + image.height), image.getchannel("A"))
    return over(line, image)


def shadow(size: tuple[int, int], centre: tuple[float, float], across: float, down: float) -> Image.Image:
    def pixel(x: int, y: int) -> str:
        return SHADOW if ((x + 0.5 - centre[0]) / across) ** 2 + ((y + 0.5 - centre[1]) / down) ** 2 < 1 else CLEAR
    return shade(pixel, *size)


def cut(image: Image.Image) -> list[Image.Image]:
    """The tiles of a large picture, row by row."""
    return [image.crop((x, y, x + TILE, y + TILE))
            for y in range(0, image.height, TILE) for x in range(0, image.width, TILE)]


def pack(cells: Sequence[Image.Image], columns: int) -> Image.Image:
    width, height = cells[0].size
    sheet = blank(width * columns, height * -(-len(cells) // columns))
    for index, cell in enumerate(cells):
        sheet.paste(cell, (index % columns * width, index // columns * height))
    return sheet
