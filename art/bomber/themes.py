"""The floor, wall, pillar and crate of each theme. Pillars are cold stone and fill their tile; crates are bright."""
from typing import Callable

import numpy as np
from PIL import Image

from cavern.particles import twinkle
from levels.paint import grain

from .pixels import Pixels, sheet, swapped, tile

POST = """
    .kkkkkkkkkkkkkk. k66666666666665k k65555555555554k k65554444445554k
    k65545555556554k k65545666556554k k65545655456554k k65545554456554k
    k65556666665554k k55555555555544k k33333333333332k k44434444344432k
    k43323333233322k k22222222222221k k33332333323321k kkkkkkkkkkkkkkkk
"""
CAIRN = """
    .kkkkkkkkkkkkkk. k99999999999998k k99999999999888k k98999998899887k
    k87889887788787k k72778722277272k k32227223322231k k4333222X333321k
    k43333333333321k k43333333333321k k33333333333321k k33333333333221k
    k22222222222211k k44433333333321k k22222222222111k kkkkkkkkkkkkkkkk
"""
PLINTH = """
    .kkkkkkkkkkkkkk. k55555555555554k k54444444444443k k54444444444443k
    k54444444444443k k54444444444443k k54444444444443k k54444444444443k
    k54444444444443k k44444444444433k kyYyyyyyyyyyyook k21212121212111k
    k32323232323211k k32323232323211k k44433333333321k kkkkkkkkkkkkkkkk
"""
CRATE = """
    ................ .dddddddddddddd. .dSTTTTTTTTTTTd. .dTttttttttttnd.
    .dTTTTTTTTTTTtd. .dnnnnnnnnnnnnd. .dSTTTTTTTTTTtd. .dTdddddddTTdtd.
    .dTnttnttTTtntd. .dTnttnTTTtnntd. .dTntTTTtnttntd. .dTnTTtnnnttntd.
    .dTTTTTTTTTTTtd. .d6tttttttttt5d. .dddddddddddddd. ................
"""
ICE = """
    ................ ..bbbbbbbbbbbb.. .b999999999999b. .b9iiiiiiiiiiWb.
    .b9iiiiiiiiiWWb. .b99999999999Wb. .bWDDDDDDaDDDab. .bWD9WDDDaDDDab.
    .bW9WDDDaWaDDab. .bWWDDDaWDDaDab. .bWDDDDaDDDDDab. .bWDDDDDDDDWDab.
    .bDDDDDDDDWDDab. .baaaaaaaaaaaab. ..bbbbbbbbbbbb.. ................
"""
SHELF = """
    ................ .kkkkkkkkkkkkkk. .kSTTTTTTTTTTtk. .kTttttttttttnk.
    .ktddddddddddnk. .ktQRdAdkkkkknk. .ktRRyBjkkkkknk. .ktyyoBhkkkkknk.
    .kTTTTTTTTTTTtk. .ktddddddddddnk. .ktjdQRdTAdyPnk. .kthVRRdwBdoPnk.
    .kthvyyTwBBopnk. .kTttttttttttnk. .kkkkkkkkkkkkkk. ................
"""
CANDLE = ("..y. .yY. .Yw. .oy.", ".y.. .Yy. .wY. .yo.", ".... .yy. .wY. .yo.", "..o. .yY. .Yw. .yo.")
# Each floor: its two squares, and the darker and lighter marks on them.
FLOORS = {"garden": ("#5cac50", "#54a24c", "#4a9648", "#6cb858"),
          "frost": ("#b4c8e8", "#aabfe2", "#9eb4dc", "#c6d8f0"),
          "manor": ("#684c8c", "#604484", "#563c78", "#725698")}


def floor(theme: str) -> Image.Image:
    c = Pixels((32, 32))
    even, odd, dark, light = FLOORS[theme]
    x, y = c.x % 16, c.y % 16
    chequer = (c.x // 16 + c.y // 16) % 2 > 0
    c.paint(~chequer, even)
    c.paint(chequer, odd)
    if theme == "manor":
        c.paint((x < 1) | (y < 1), light)
        c.paint((x > 15) | (y > 15), dark)
        c.paint(chequer & (abs(abs(x - 8) + abs(y - 8) - 4) < 0.5), even)
        c.paint(~chequer & (abs(x - 8) + abs(y - 8) < 2.5), light)
        return c.image
    for left, top in ((3, 4), (10, 11), (24, 3), (19, 11), (5, 25), (11, 19), (21, 21), (27, 27)):
        if theme == "garden":
            c.paint(c.box(left, top, 1, 2) | c.box(left + 2, top - 1, 1, 3), dark if left % 3 else light)
        elif left % 3:
            c.paint(c.box(left - 1, top, 4, 1), light)
            c.paint(c.box(left, top + 1, 4, 1), dark)
        else:
            c.paint(c.box(left, top, 1, 1), "8")
    return c.image


def hedge(step: int) -> Pixels:
    c = Pixels()
    c.paint(c.x > 0, "e")
    for index, (x, y) in enumerate(((4, 3), (12, 3), (0, 8), (8, 8), (16, 8), (4, 12), (12, 12))):
        c.solid(c.disc(x, y, 4.2, 0.8), "efh", 2)
        if 0 < x < 16:
            c.stamp("jj. h.j" if (index + step) % 4 else ".jl hj.", x - 2, y - 2)
    c.stamp((".q. qYq .P.", ".q. qYq .P.", "q.q .Y. P.P", ".q. qwq .P.")[step], 10, 10)
    return c


def bricks(ramp: str) -> Pixels:
    c = Pixels()
    c.paint(c.x > 0, ramp[0])
    for x, y in ((0, 0), (8, 0), (-4, 5), (4, 5), (12, 5), (0, 10), (8, 10)):
        c.paint(c.box(x, y, 7, 5 if y == 10 else 4), ramp[1])
        c.paint(c.box(x, y, 6, 1), ramp[2])
    return c


def glacier(step: int) -> Pixels:
    c = bricks("0bB")
    c.stamp("8999988889999988 7888877778888877 .77W.....7W77... ...D......W..... ..........D.....", 0, 0)
    c.stamp(("D", "W", "9", "W")[step], 3, 3)
    c.stamp(("B", "B", "A", "9")[step], 12, 10)
    return c


def masonry(step: int) -> Pixels:
    c = bricks("k0K")
    c.stamp(swapped("..kkk.. .kzkzk. kzZkzzk kZzkzzk kkkkkkk kzzkzzk kzzkzzk KNNNNNK", "zZ",
                    ("bb", "bB", "bA", "bB")[step]), 4, 4)
    return c


def post(step: int) -> Pixels:
    c = tile(POST)
    c.stamp("h..... jh.... hjh..h", 1, 12)
    c.stamp("lj .h", 12, 1)
    twinkle(c, 3, 2, (-1, -1, 1, 0)[step])
    return c


def cairn(step: int) -> Pixels:
    c = tile(CAIRN)
    c.stamp(swapped("..zz.. .zZZz. zZzzZz .zZZz. ..zz..", "zZ", ("2c", "2C", "cC", "2C")[step]), 5, 7)
    return c


def plinth(step: int) -> Pixels:
    c = tile(PLINTH)
    c.flat(c.disc(8, 5.5, (4.4, 4.8, 4.2, 4.8)[step], 0.8), "#a8949c")
    c.stamp("..w6.. ..w6.. .yw5o. yYyyoo .2222.", 5, 5)
    c.stamp(CANDLE[step], 6, 1)
    return c


def wooden(step: int) -> Pixels:
    c = tile(CRATE)
    c.stamp((".lj.. ljhj. .hf..", "..lj. .ljh. .hf..")[step // 3], 1, 1)
    c.stamp("RRk", (8, 8, 9, 10, 10, 9)[step], 3, step > 3)  # A ladybird.
    return c


def frozen(step: int) -> Pixels:
    c = tile(ICE)
    c.paint(c.box(3, 6, 10, 7) & (abs(c.x + c.y - 8 - step * 5) < 1.2), "W")
    return c


def bookcase(step: int) -> Pixels:
    c = tile(SHELF)
    c.stamp(("Y.Y", "Y.Y", "y.y", "...", "...", "y.y")[step], 9 + (step == 1), 6)  # Something lives in it.
    return c


def burning(crate: Pixels, step: int) -> Pixels:
    """It glows, splits into nine pieces that part and char, and burns down to embers."""
    c = Pixels()
    bright = np.asarray(crate.image.convert("L")) / 255
    hot = Pixels()
    hot.bands(np.where(crate.drawn(), bright, -1), ("oyYw", "mroy", "kmro", "kdmr", "kddm", "kkdd")[step],
              (-0.5, 0.25, 0.45, 0.65))
    if step < 2:
        c.add(hot)
    elif step < 5:
        for column, row in np.ndindex(3, 3):
            piece = Pixels()
            piece.add(hot).erase(hot.disc(3.5 + 4.5 * column, 3.5 + 4.5 * row, 3.9 - 0.65 * step) > 0)
            if grain(column, row) > (step - 2) * 0.2:
                c.add(piece, column - 1, (step - 2) * (2 - row))
    heat = np.full(c.x.shape, -1.0)
    for index, x in enumerate((3.5, 12.5, 8)):
        height = (4, 9, 12, 8, 4, 0)[step] * (0.6 + 0.4 * grain(index, step))
        if height:
            radius = min(3.2, 0.8 + height / 4)
            tongue = c.line((x, 15 - radius, radius), (x + (step + index) % 3 - 1, 13 - height, 0.4))
            heat = np.maximum(heat, -tongue)
    c.bands(heat, "royY", (0, 0.6, 1.3, 2.1))
    if step > 2:
        for index in range(5):
            c.stamp("yor"[(index + step) % 3], 2 + index * 3, 17 - step - int(grain(index) * 9))
    return c


Draw = Callable[[int], Pixels]
THEMES: dict[str, tuple[Draw, Draw, Draw]] = {
    "garden": (hedge, post, wooden), "frost": (glacier, cairn, frozen), "manor": (masonry, plinth, bookcase)}


def wall(theme: str) -> Image.Image:
    return sheet(map(THEMES[theme][0], range(4)))


def pillar(theme: str) -> Image.Image:
    return sheet(map(THEMES[theme][1], range(4)))


def crate(theme: str) -> Image.Image:
    draw = THEMES[theme][2]
    return sheet([draw(step).shadowed((8.5, 13.5), 8.5, 3) for step in range(6)],
                 [burning(draw(0), step) for step in range(6)])
