"""usage: scaling.py BESTIARY

Checks a game with one large file of each kind, and again with one ten times as large. Prints the processor time and the
peak memory of each, less those of an empty game.
"""
import json
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from pathlib import Path
from typing import Callable

Files = dict[str, str | bytes]


def png(width: int, height: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    rows = b"".join(b"\0" + b"".join(struct.pack("<I", 0xFF000000 + y * width + x) for x in range(width))
                    for y in range(height))
    head = struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", head) + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")


def sheet(scale: int) -> Files:
    return {"creatures/a.toml": "sprite = { file = 'a.png', frame = [32, 32] }", "a.png": png(1024, 512 * scale)}


def aseprite(scale: int) -> Files:
    def frame(chunks: list[tuple[int, bytes]]) -> bytes:
        body = b"".join(struct.pack("<IH", len(data) + 6, kind) + data for kind, data in chunks)
        return struct.pack("<IHHHHI", len(body) + 16, 0xF1FA, len(chunks), 100, 0, 0) + body
    layer = (0x2004, struct.pack("<6H4BH", 1, 0, 0, 0, 0, 0, 255, 0, 0, 0, 1) + b"a")
    cel = struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, 32, 32)
    frames = [frame([layer] * (n == 0) + [(0x2005, cel + zlib.compress(struct.pack("<I", 0xFF000000 + n) * 1024))])
              for n in range(1000 * scale)]
    head = struct.pack("<IHHHHHIH", 128 + sum(map(len, frames)), 0xA5E0, len(frames), 32, 32, 32, 1, 100)
    return {"creatures/a.toml": "sprite = 'a.ase'", "a.ase": head.ljust(128, b"\0") + b"".join(frames)}


def atlas(scale: int) -> Files:
    frames = {f"clip{n // 10}x_{n % 10}": {"frame": {"x": n % 250, "y": n // 250, "w": 4, "h": 4}}
              for n in range(3000 * scale)}
    return {"creatures/a.toml": "sprite = 'a.json'", "a.png": png(256, 256),
            "a.json": json.dumps({"frames": frames, "meta": {"image": "a.png"}})}


def text_level(scale: int) -> Files:
    return {"game.toml": "levels = ['a.txt']\nlegend = { '#' = 'solid', g = 'chaser' }",
            "a.txt": ("#........g" * 100 + "\n") * 500 * scale}


def tiled_map(scale: int) -> Files:
    rows = 300 * scale
    objects = "".join(f'<object id="{n + 1}" type="a" x="{n % 999}" y="{n // 999}"><properties>'
                      f'<property name="label" value="door_{n:06}"/></properties></object>'
                      for n in range(2000 * scale))
    return {"game.toml": "levels = ['a.tmx']", "creatures/a.toml": "vars.label = 'none'", "a.png": png(16, 16),
            "a.tmx": f'<map orientation="orthogonal" width="1000" height="{rows}" tilewidth="16" tileheight="16">'
                     '<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>'
                     f'<layer width="1000" height="{rows}"><data encoding="csv">{"1," * 1000 * rows}</data></layer>'
                     f"<objectgroup>{objects}</objectgroup></map>"}


def states(scale: int) -> Files:
    count = 400 * scale
    return {"creatures/a.toml": "".join(f"states.s{n}.go = ['s{(n + 1) % count} if time > 1']\n" for n in range(count))}


def creatures(scale: int) -> Files:
    return {f"creatures/a{n}.toml": f"like = 'chaser'\nhealth = {n + 1}" for n in range(100 * scale)}


def cost(program: str, files: Files) -> tuple[float, float]:
    """Milliseconds and megabytes: the least of three runs."""
    game: Files = {"game.toml": ""}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in (game | files).items():
            path = Path(folder, name)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        # Through GNU time, since a child of this script would count the script's memory as its own.
        command = ["/usr/bin/time", "--format", "%U %S %M", program, "check", folder]
        runs = [subprocess.run(command, env={**os.environ, "BESTIARY_CACHE": ""}, check=True, capture_output=True,
                               text=True).stderr.split()[-3:] for _ in range(3)]
    return min((1000 * (float(user) + float(system)), int(peak) / 1000) for user, system, peak in runs)


def main(program: str) -> None:
    makers: list[Callable[[int], Files]] = [sheet, aseprite, atlas, text_level, tiled_map, states, creatures]
    least_time, least_memory = cost(program, {})
    for make in makers:
        (time, memory), (more_time, more_memory) = cost(program, make(1)), cost(program, make(10))
        print(f"{make.__name__:12} {time - least_time:6.0f} ms {memory - least_memory:6.1f} MB;  ten times as large:"
              f" {more_time - least_time:6.0f} ms {more_memory - least_memory:6.1f} MB")


if __name__ == "__main__":
    main(sys.argv[1])
