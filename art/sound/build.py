"""Rebuild the sounds and music of the sample games."""
import argparse

import numpy as np

from . import files
from .catalog import GAMES, Game, Sound
from .dsp import RATE, samples
from .master import finish_effect, finish_loop

LEAD_IN = 0.006  # Seconds of silence. Vorbis smears a sharp attack backwards, which would click at the start.


def build(sound: Sound, game: Game) -> None:
    finish, quality = (finish_loop, game.music_quality) if sound.loop else (finish_effect, game.effect_quality)
    wave = finish(sound.make(), sound.loudness)
    if sound.file.endswith(".ogg") and not sound.loop:
        wave = np.pad(wave, (samples(LEAD_IN * RATE / game.effect_rate), 0))  # A lower rate smears further.
    game.folder.mkdir(parents=True, exist_ok=True)
    files.write(game.folder / sound.file, wave, quality, RATE if sound.loop else game.effect_rate)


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
                build(sound, game)


if __name__ == "__main__":
    main()
