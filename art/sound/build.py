"""Rebuild the sounds and music of the sample game."""
import argparse

import numpy as np

from . import files
from .catalog import FOLDER, SOUNDS
from .dsp import samples
from .master import finish_effect, finish_loop

EFFECT_QUALITY, MUSIC_QUALITY = 3, 0
LEAD_IN = 0.006  # Seconds of silence. Vorbis smears a sharp attack backwards, which would click at the start.


def main() -> None:
    known = [sound.name for sound in SOUNDS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of: {', '.join(known)} (default: everything)")
    targets = set(parser.parse_args().targets or known)
    if unknown := targets - set(known):
        parser.error(f"unknown target: {', '.join(sorted(unknown))}")
    FOLDER.mkdir(exist_ok=True)
    for sound in SOUNDS:
        if sound.name in targets:
            finish, quality = (finish_loop, MUSIC_QUALITY) if sound.loop else (finish_effect, EFFECT_QUALITY)
            wave = finish(sound.make(), sound.loudness)
            if sound.path.suffix == ".ogg" and not sound.loop:
                wave = np.pad(wave, (samples(LEAD_IN), 0))
            files.write(sound.path, wave, quality)


if __name__ == "__main__":
    main()
