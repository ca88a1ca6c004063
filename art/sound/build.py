"""Rebuild the sounds and music of the sample games."""
import argparse
from pathlib import Path

import numpy as np

from . import files
from .catalog import GAMES, Sound
from .dsp import samples
from .master import finish_effect, finish_loop

EFFECT_QUALITY, MUSIC_QUALITY = 3, 0
LEAD_IN = 0.006  # Seconds of silence. Vorbis smears a sharp attack backwards, which would click at the start.


def build(sound: Sound, folder: Path) -> None:
    finish, quality = (finish_loop, MUSIC_QUALITY) if sound.loop else (finish_effect, EFFECT_QUALITY)
    wave = finish(sound.make(), sound.loudness)
    if sound.file.endswith(".ogg") and not sound.loop:
        wave = np.pad(wave, (samples(LEAD_IN), 0))
    folder.mkdir(parents=True, exist_ok=True)
    files.write(folder / sound.file, wave, quality)


def main() -> None:
    games = [game.name for game in GAMES]
    known = games + [f"{game.name}/{sound.name}" for game in GAMES for sound in game.sounds]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    targets = set(parser.parse_args().targets or games)
    if unknown := targets - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    for game in GAMES:
        for sound in game.sounds:
            if targets & {game.name, f"{game.name}/{sound.name}"}:
                build(sound, game.folder)


if __name__ == "__main__":
    main()
