"""A pixel-art knight for the examples: four walk frames in each of the rows down, left, right and up,
and four of a sword stroke."""
from PIL import Image, ImageDraw, ImageFilter, ImageOps

SIZE = 32
INK = "#1e1830"
PALETTE = {"W": "#f4f8ff", "S": "#bcc8dc", "s": "#7c88a8", "k": INK, "R": "#f05040", "r": "#a82c38",
           "B": "#4884e8", "b": "#2c50a8", "G": "#ffd048", "L": "#84522c"}

FRONT = """
    ......RRR.....
    .....RRRr.....
    ......Rr......
    ....SWWSSs....
    ...SWWSSSSs...
    ..SWWSSSSSss..
    ..SWSSSSSSss..
    ..SkkkkkkkkS..
    ..SkWkkkkWks..
    ..SSSSkkSSss..
    ...SSSkkSss...
    ....ssssss....
    .WSsBBGGBbWSs.
    .SSsBGGGGbSss.
    ...BBBGGBbb...
    ...BBBGGBbb...
    ...LLLLGLLL...
    ...BBBBBBbb...
    ...BBBbbBbb...
"""
BACK = """
    ......RRR.....
    .....RRRRr....
    .....RRRrr....
    ....SWRRrs....
    ...SWWRrSSs...
    ..SWWSRrSSss..
    ..SWSSrSSSss..
    ..SSSSSSSSss..
    ..SSSSSSSsss..
    ..SSSSSSSsss..
    ...sSSSssss...
    ....ssssss....
    .WSGRRRRRrGSs.
    .SSRRRRRRrrss.
    ...RRRRRRrr...
    ...RRrRRRrr...
    ...RRrRRrRr...
    ..RRRrRRrRrr..
    ..RRrrRRrRrr..
"""
SIDE = """
    ...RRRR.......
    ..RRRRRr......
    .RRr..Rr......
    .Rr.SWWSSs....
    .r.SWWSSSSs...
    ..SWWSSSSSSs..
    ..SWSSSSSSSs..
    ..SSSSSkkkkk..
    ..SSSGSkkkWk..
    ..sSSSSSSSkS..
    ...ssSSSSSk...
    ....ssssss....
    ...RGBBBBB....
    ..RRBBBBBG....
    ..RrBBBBBG....
    .RRrbBBBBB....
    .RRrLLLLLG....
    RRrrbBBBBB....
    Rrr.bbBBBB....
"""
SWORD = ".W. .WS .WS .WS .WS .WS .WS .WS GGGG .SS .Ss .G."
SHIELD = "GGGGGG GBWWbG GWWWWG GBWWbG GBWWbG .GBbG. ..GG.."
SHIELD_BACK = "GGGG GLLL GLSS GLSs GLLL .GLL ..GG"
NEAR_LEG, FAR_LEG = "SSs SSs SSs SSs LLL LLL", "sss sss sss sss LLL LLL"
SWING = (0, 1, 0, -1)
# How far the sword is lifted in each frame of the stroke; None once it has come down.
STROKE = (3, 6, None, None)
BLADE = "..G......... GSGWWWWWWWW. .SGSSSSSSSSW ..G........."


def stamp(image: Image.Image, picture: str, left: int, top: int) -> None:
    """Rows of `picture` are separated by whitespace, and a dot is clear."""
    for y, row in enumerate(picture.split(), top):
        for x, key in enumerate(row, left):
            if key != ".":
                image.paste(PALETTE[key], (x, y, x + 1, y + 1))


def outlined(image: Image.Image) -> Image.Image:
    result = Image.new("RGBA", image.size)
    result.paste(INK, mask=image.getchannel("A").filter(ImageFilter.Kernel((3, 3), (0, 1) * 4 + (0,), scale=1)))
    return Image.alpha_composite(result, image)


def face_on(swing: int, away: bool, lift: int | None = 0) -> Image.Image:
    image, bob = Image.new("RGBA", (SIZE, SIZE)), abs(swing)
    stamp(image, NEAR_LEG, 12, 23 - 2 * (swing > 0))
    stamp(image, NEAR_LEG, 17, 23 - 2 * (swing < 0))
    if away:
        stamp(image, SHIELD_BACK, 8, 18 + bob - swing)
    stamp(image, BACK if away else FRONT, 9, 4 + bob)
    if lift is not None:
        stamp(image, SWORD, 21 if away else 7, 9 + bob + swing - lift)
    elif away:
        stamp(image, SWORD, 19, 1)
    else:
        stamp(image, " ".join(reversed(SWORD.split())), 11, 19)
    if not away:
        stamp(image, SHIELD, 19, 18 + bob - swing)
    return outlined(image)


def side_on(swing: int, lift: int | None = 0) -> Image.Image:
    image, bob = Image.new("RGBA", (SIZE, SIZE)), abs(swing)
    for leg, step in ((FAR_LEG, -swing), (NEAR_LEG, swing)):
        for y, row in enumerate(leg.split()):
            stamp(image, row + "L" * (y == 5), 14 + step * min(y, 3), 23 + y)
    stamp(image, SIDE, 9, 4 + bob)
    stamp(image, "WSs SSs", 14, 16 + bob)
    stamp(image, "s" + "S" * (5 - swing) + " ." + "s" * (5 - swing), 15, 18 + bob)
    if lift is None:
        stamp(image, BLADE, 19, 17 + bob)
    else:
        stamp(image, SWORD, 21 - swing, 9 + bob - lift)
    return outlined(image)


def with_trail(image: Image.Image, box: tuple[int, int, int, int], start: int, end: int) -> Image.Image:
    trail = Image.new("RGBA", image.size)
    ImageDraw.Draw(trail).arc(box, start, end, PALETTE["W"], 2)
    return Image.alpha_composite(trail, image)


def stroke_sheet() -> Image.Image:
    result = Image.new("RGBA", (4 * SIZE, 4 * SIZE))
    for column, lift in enumerate(STROKE):
        down, right, up = face_on(0, False, lift), side_on(int(lift is None), lift), face_on(0, True, lift)
        if column == STROKE.index(None):
            down = with_trail(down, (1, 6, 27, 31), 100, 220)
            right = with_trail(right, (6, 3, 31, 31), 270, 355)
            up = with_trail(up, (8, 0, 30, 24), 280, 380)
        for row, frame in enumerate((down, ImageOps.mirror(right), right, up)):
            result.paste(frame, (column * SIZE, row * SIZE))
    return result


def sheet() -> Image.Image:
    result = Image.new("RGBA", (4 * SIZE, 4 * SIZE))
    for column, swing in enumerate(SWING):
        right = side_on(swing)
        for row, frame in enumerate((face_on(swing, False), ImageOps.mirror(right), right, face_on(swing, True))):
            result.paste(frame, (column * SIZE, row * SIZE))
    return result
