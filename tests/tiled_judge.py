"""Draws seeded random maps with `bestiary render` and with Tiled's own tmxrasterizer, and compares them.

usage: tiled_judge.py BESTIARY COUNT [FOLDER]
The maps are kept in FOLDER if it is given.
"""
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

TOLERANCE = 2
# In a tile that is turned by 60 degrees, a pixel on the border of two source pixels can take either.
TURNED_SHARE = 0.01


def picture(rng, path, width, height):
    pixels = np.random.default_rng(rng.randrange(1 << 30)).integers(0, 256, (height, width, 4), dtype=np.uint8)
    pixels[..., 3] = np.where(pixels[..., 3] < 100, 0, 255)
    Image.fromarray(pixels).save(path)


def common(rng, turns):
    # A turned tile is painted once, so it cannot follow an offset of a fraction of a pixel as Tiled's does.
    x, y = (2, -2) if turns else (2.125, -1.875)
    offset = f'offsetx="{rng.choice([0, -9, 4, x])}" offsety="{rng.choice([0, -3, 7, y])}"'
    return f'{rng.choice(["", offset])} visible="{int(rng.random() < 0.9)}"'


def tile_layer(rng, width, height, infinite, flags, look):
    def csv(count):
        return ",".join(str(rng.choice([0, rng.choice(flags) << 28 | rng.randint(1, 8)])) for _ in range(count))
    if infinite:
        corners = {(16 * rng.randint(-1, 1), 16 * rng.randint(-1, 1)) for _ in range(2)}
        data = "".join(f'<chunk x="{x}" y="{y}" width="16" height="16">{csv(256)}</chunk>' for x, y in sorted(corners))
    else:
        data = csv(width * height)
    return (f'<layer width="{width}" height="{height}" {common(rng, 1 in flags)} {look}>'
            f'<data encoding="csv">{data}</data></layer>')


def random_map(rng, folder):
    # Tiled 1.8 cuts off part of an infinite isometric map. Nothing lies on half a pixel, which it rounds either way.
    orientation = rng.choice(["orthogonal", "isometric", "staggered", "hexagonal"])
    isometric = orientation == "isometric"
    infinite = not isometric and rng.random() < 0.4
    cell = rng.choice([(16, 8), (12, 10)] if isometric else [(8, 8), (9, 7)])
    stagger, flags = "", list(range(0, 16, 2))
    if orientation in ("staggered", "hexagonal"):
        # The side is even, because Tiled 1.8 rounds an odd one otherwise than later versions do.
        cell = (rng.randint(8, 20), rng.randint(8, 20))
        stagger = (f'staggeraxis="{rng.choice("xy")}" staggerindex="{rng.choice(["odd", "even"])}" '
                   f'hexsidelength="{2 * rng.randint(0, 4)}"')
    size, margin, spacing = (rng.randint(5, 20), rng.randint(5, 20)), rng.randint(0, 2), rng.randint(0, 2)
    turns = orientation == "hexagonal" and rng.random() < 0.5
    if orientation == "hexagonal":
        flags = [flag for flag in range(16) if turns or flag % 4 in (0, 3)]
    picture(rng, folder / "sheet.png", margin + 3 * (size[0] + spacing), margin + 2 * (size[1] + spacing))
    for name in "ab":
        picture(rng, folder / f"{name}.png", 2 * rng.randint(2, 15), rng.randint(3, 30))
    width, height = rng.randint(1, 7), rng.randint(1, 7)
    alignment = rng.choice(["unspecified", "topleft", "bottomright"])
    objects = "".join(f'<object id="{i + 1}" gid="{rng.randrange(4) << 30 | rng.randint(7, 8)}" '
                      f'x="{10 * rng.randint(0, 4)}" y="{10 * rng.randint(0, 4)}"/>' for i in range(3))
    repeats = f'repeatx="{rng.randint(0, 1)}" repeaty="{rng.randint(0, 1)}"'
    look = rng.choice(["", 'opacity="0.6"', 'tintcolor="#80c040"'])
    layers = [tile_layer(rng, width, height, infinite, flags, ""),
              tile_layer(rng, width, height, infinite, flags, look),
              f'<objectgroup {common(rng, turns)}>{objects}</objectgroup>',
              f'<imagelayer {common(rng, turns)} {repeats}><image source="a.png"/></imagelayer>']
    rng.shuffle(layers)
    return turns, f'''<map version="1.8" orientation="{orientation}" {stagger} infinite="{int(infinite)}"
        renderorder="{rng.choice(['right-down', 'right-up', 'left-down', 'left-up'])}"
        width="{width}" height="{height}" tilewidth="{cell[0]}" tileheight="{cell[1]}">
    <tileset firstgid="1" name="sheet" tilewidth="{size[0]}" tileheight="{size[1]}"
        margin="{margin}" spacing="{spacing}">
        <tileoffset x="{rng.randint(-4, 4)}" y="{rng.randint(-4, 4)}"/><image source="sheet.png"/></tileset>
    <tileset firstgid="7" name="loose" tilewidth="30" tileheight="30" objectalignment="{alignment}">
        <tile id="0"><image source="a.png"/></tile><tile id="1"><image source="b.png"/></tile></tileset>
    {layers[0]}<group {common(rng, turns)}>{layers[1]}{layers[2]}</group>{layers[3]}</map>'''


def premultiplied(path):
    pixels = np.asarray(Image.open(path).convert("RGBA")).astype(int)
    pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return pixels


def fault(bestiary, folder, seed):
    folder.mkdir(parents=True, exist_ok=True)
    turns, text = random_map(random.Random(seed), folder)
    (folder / "map.tmx").write_text(text)
    subprocess.run([bestiary, "render", folder / "map.tmx", "-o", folder / "ours.png"], check=True)
    subprocess.run(["tmxrasterizer", "--no-smoothing", folder / "map.tmx", folder / "theirs.png"], check=True,
                   env={**os.environ, "QT_QPA_PLATFORM": "offscreen"}, stderr=subprocess.DEVNULL)
    ours, theirs = premultiplied(folder / "ours.png"), premultiplied(folder / "theirs.png")
    if ours.shape != theirs.shape:
        return f"the size is {ours.shape[1::-1]}, and Tiled's {theirs.shape[1::-1]}"
    wrong = (np.abs(ours - theirs).max(axis=2) > TOLERANCE).sum()
    allowed = TURNED_SHARE * ours.size / 4 if turns else 0
    return f"{wrong} of {ours.size // 4} pixels differ" if wrong > allowed else None


def main():
    bestiary, count, *kept = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        faults = {seed: fault(bestiary, Path(*kept or [scratch], str(seed)), seed) for seed in range(int(count))}
    for seed, why in faults.items():
        if why:
            print(f"map {seed}: {why}")
    print(f"{list(faults.values()).count(None)} of {count} maps match Tiled's pictures")
    return any(faults.values())


if __name__ == "__main__":
    sys.exit(main())
