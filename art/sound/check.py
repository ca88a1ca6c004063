"""Measure the built sounds as a decoder gives them back, and fail on any fault."""
import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from . import chip, files, instruments
from .catalog import GAMES, Game, Sound
from .dsp import RATE, Wave, gain
from .master import loudness
from .pictures import picture
from .score import hertz

PITCHED = (instruments.harp, instruments.lute, instruments.harpsichord, instruments.bass, instruments.marimba,
           instruments.bell, instruments.flute, instruments.horn, instruments.pad, instruments.choir,
           instruments.timpani, instruments.organ, instruments.church_bell, instruments.bassoon, instruments.theremin,
           chip.square, chip.reed, chip.blip, chip.whistle, chip.low, chip.crystal)


def decibels(amplitude: float) -> float:
    return float(20 * np.log10(max(amplitude, 1e-6)))


def seam(wave: Wave) -> float:
    """The kink where a loop joins, over the sharpest in the 20 ms round it. A click would stand above 1."""
    reach = RATE // 100
    kinks = np.abs(np.diff(np.hstack((wave[:, -reach:], wave[:, :reach])), 2)).max(0)
    return float(kinks[reach - 2:reach].max() / np.delete(kinks, (reach - 2, reach - 1)).max())


def faults(sound: Sound, wave: Wave, size: int) -> Iterator[str]:
    """Prints the sound's row of the table on the way."""
    level, peak = loudness(wave, sound.loop), decibels(np.abs(wave).max())
    power = np.abs(np.fft.rfft(wave)) ** 2
    treble = decibels(np.sqrt(power[:, np.fft.rfftfreq(wave.shape[1], 1 / RATE) > 17000].sum() / power.sum()))
    edge = seam(wave) if sound.loop else np.abs(wave[:, [0, -1]]).max()
    print(f"{sound.file:18}{wave.shape[1] / RATE:8.2f}{size:9}{level:7.1f}{peak:7.1f}{treble:8.0f}{edge:9.4f}")
    tests = {"is off its loudness": abs(level - sound.loudness) > 1, "peaks too high": peak > -6,
             "has a DC offset": np.abs(wave.mean(1)).max() > gain(-66), "has energy above 17 kHz": treble > -45,
             "clicks at an end": edge > (1 if sound.loop else gain(-46))}
    yield from (f"{sound.file} {fault}" for fault, found in tests.items() if found)


def detuning(instrument: instruments.Instrument, pitch: float) -> float:
    """In cents: the centre of the energy within two semitones of the pitch."""
    power = np.abs(np.fft.rfft(instrument(pitch, 1.0), 1 << 18))[1:] ** 2
    cents = 1200 * np.log2(np.fft.rfftfreq(1 << 18, 1 / RATE)[1:] / pitch)
    return float(np.average(cents, weights=power ** 2 * (np.abs(cents) < 200)))


def measure(game: Game, pictures: Path | None) -> Iterator[str]:
    """Prints the game's table, and gives its faults."""
    print(f"{game.name:18}{'seconds':>8}{'bytes':>9}{'LUFS':>7}{'peak':>7}{'>17 kHz':>8}{'ends':>9}")
    total = 0
    for sound in game.sounds:
        path = game.folder / sound.file
        if not path.exists():
            sys.exit(f"{game.name}/{sound.file} is not built")
        wave, size = files.read(path), path.stat().st_size
        total += size
        yield from (f"{game.name}/{fault}" for fault in faults(sound, wave, size))
        if pictures:
            pictures.mkdir(parents=True, exist_ok=True)
            width, window = (1900, 4096) if sound.loop else (380, 1024)
            picture(sound.name, wave.mean(0), width, window).save(pictures / f"{game.name}_{sound.name}.png")
    print(f"{total} bytes in all\n")
    if total >= game.budget:
        yield f"the files of {game.name} exceed {game.budget} bytes"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="also draw each waveform and spectrogram")
    parser.add_argument("--game", choices=[game.name for game in GAMES], help="measure only this game")
    options = parser.parse_args()
    games = [game for game in GAMES if options.game in (None, game.name)]
    found = [fault for game in games for fault in measure(game, options.pictures)]
    cents = max(abs(detuning(each, hertz(note))) for each in PITCHED for note in ("G2", "A3", "C5", "D6"))
    print(f"The instruments are within {cents:.1f} cents")
    if cents > 5:
        found.append("an instrument is out of tune")
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
