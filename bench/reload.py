"""usage: reload.py BESTIARY [GAME...]

Plays copies of the games in a window, and edits their files. Prints the milliseconds from a save until the screen shows
that the game has taken it: the median and the slowest of nine edits of each kind.
"""
import mmap
import os
import random
import re
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import Callable

Edit = Callable[[bytes], bytes]
WIDTH, HEIGHT = 1280, 720
EDITS = 9
NOTICE_INK = bytes([240, 232, 230])  # As the screen holds it: blue first.


def number_after(key: str) -> Edit:
    return lambda text: re.sub(rb"(?<=%s)\d+" % re.escape(key.encode()), lambda old: b"%d" % (int(old[0]) + 1), text, 1)


def last_tile(old: str, new: str) -> Edit:
    return lambda text: new.encode().join(text.rsplit(old.encode(), 1))


def raised(data: bytes, at: int) -> bytes:
    changed = bytearray(data)
    changed[at] = (changed[at] + 1) % 256
    return bytes(changed)


def last_pixel(png: bytes) -> bytes:
    first = at = png.index(b"IDAT") - 4
    packed = b""
    while png[at + 4:at + 8] == b"IDAT":
        size = int.from_bytes(png[at:at + 4], "big")
        packed += png[at + 8:at + 8 + size]
        at += 12 + size
    chunk = b"IDAT" + zlib.compress(raised(zlib.decompress(packed), -1))
    return png[:first] + struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) + png[at:]


def first_frame_time(aseprite: bytes) -> bytes:
    return raised(aseprite, 136)


def padded(sound: bytes) -> bytes:
    return sound + bytes(2)


# A creature with much art, the game's largest sprite file, and the level that is being played.
GAMES: dict[str, dict[str, tuple[str, Edit]]] = {
    "hydra": {"creature": ("creatures/hydra.toml", number_after("frame_ms = ")),
              "sprite": ("art/hydra_attack.png", last_pixel),
              "level": ("levels/meadow.txt", last_tile(".", ","))},
    "horde": {"creature": ("creatures/reaper.toml", number_after("frame_ms = ")),
              "sprite": ("art/toll.png", last_pixel),
              "level": ("levels/graveyard.txt", last_tile(".", ","))},
    "cavern": {"creature": ("creatures/monsters/golem.toml", number_after("health = ")),
               "sprite": ("art/golem.aseprite", first_frame_time),
               "level": ("levels/cavern.ldtk", number_after('"__pxTotalOffsetX":'))},
    "bomber": {"creature": ("creatures/drifter.toml", number_after("health = ")),
               "sprite": ("art/title.png", last_pixel),
               "level": ("levels/garden.txt", last_tile(".", "x"))},
    "crypt": {"creature": ("creatures/lich.toml", number_after("frame_ms = ")),
              "sprite": ("art/lich_attack.png", last_pixel),
              "level": ("levels/yard.txt", last_tile(" 0,", " 3,"))},
}


def wait_for(what: str, holds: Callable[[], bool]) -> None:
    deadline = time.monotonic() + 20
    while not holds():
        if time.monotonic() > deadline:
            sys.exit(f"reload.py: never saw {what}")
        time.sleep(0.002)


class Screen:
    def __init__(self, stack: ExitStack, folder: Path) -> None:
        server = stack.enter_context(subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-fbdir", folder, "-screen", "0",
             f"{WIDTH}x{HEIGHT}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        stack.callback(server.terminate)
        assert server.stdout is not None
        self.env = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11",
                    "SDL_AUDIODRIVER": "dummy", "XDG_DATA_HOME": str(folder), "BESTIARY_CACHE": str(folder / "cache")}
        with open(folder / "Xvfb_screen0", "rb") as dump:
            self.dump = mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ)
        self.start = int.from_bytes(self.dump[:4], "big") + 12 * int.from_bytes(self.dump[76:80], "big")

    def xdotool(self, *arguments: str) -> None:
        subprocess.run(["xdotool", *arguments], env=self.env, check=True, timeout=60, stdout=subprocess.DEVNULL)

    def has_notice_between(self, left: int, right: int) -> bool:
        rows = (self.start + 4 * WIDTH * y for y in range(24))
        return any(self.dump.find(NOTICE_INK, row + 4 * left, row + 4 * right) >= 0 for row in rows)

    def has_long_notice(self) -> bool:
        return self.has_notice_between(260, 400)


def time_edits(program: str, screen: Screen, game: Path, file: Path, edit: Edit) -> list[float]:
    """In a play of its own, so that the first edit finds a game that has just been opened."""
    times = []
    with subprocess.Popen([program, "play", game, "--level", "0", "--seed", "1"], env=screen.env) as play:
        try:
            screen.xdotool("search", "--sync", "--onlyvisible", "--name", ".", "windowmove", "0", "0", "windowfocus")
            wait_for("the game", screen.has_long_notice)
            for _ in range(EDITS):
                edited = edit(file.read_bytes())
                if edited == file.read_bytes():
                    sys.exit(f"reload.py: the edit leaves {file.name} as it was")
                # With nothing saved, F9 says so in few words. "Reloaded" comes with more.
                screen.xdotool("key", "F9")
                wait_for("F9's answer", lambda: screen.has_notice_between(0, 220) and not screen.has_long_notice())
                time.sleep(random.uniform(0.2, 0.3))
                saved = time.monotonic()
                file.write_bytes(edited)
                wait_for(f"the reload of {file.name}", screen.has_long_notice)
                times.append(1000 * (time.monotonic() - saved))
        finally:
            play.terminate()
    return times


def main(program: str, names: list[str]) -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        screen = Screen(stack, folder)
        for name in names:
            game = folder / name
            shutil.copytree(Path(__file__).parent.parent / "games" / name, game)
            sound = max(game.glob("sounds/*"), key=lambda file: file.stat().st_size)
            print(f"reload-{name:7}", end="")
            for kind, (file, edit) in (GAMES[name] | {"sound": (f"sounds/{sound.name}", padded)}).items():
                times = time_edits(program, screen, game, game / file, edit)
                print(f"{kind:>10} {statistics.median(times):4.0f} ({max(times):4.0f})", end="", flush=True)
            print()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:] or list(GAMES))
