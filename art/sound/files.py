"""Writes and reads WAV and Ogg Vorbis files."""
import subprocess
import sys
import wave as riff
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from .dsp import RATE, Wave

FULL_SCALE = 32767


def run(*command: str | Path) -> None:
    try:
        subprocess.run(command, check=True)
    except FileNotFoundError:
        sys.exit(f"{command[0]} is not on the PATH: install vorbis-tools")


def write(path: Path, wave: Wave, quality: float, ogg_rate: int = RATE) -> None:
    """The suffix picks the format. `quality` is oggenc's."""
    if path.suffix == ".ogg":
        with TemporaryDirectory() as folder:
            plain = Path(folder, "plain.wav")
            write(plain, wave, quality)
            resample = ("--resample", str(ogg_rate)) if ogg_rate != RATE else ()
            run("oggenc", "--quiet", "--serial", "1", "--quality", str(quality), *resample, "--output", path, plain)
        return
    if np.abs(wave).max() > 1:
        raise ValueError("the sound would clip")
    with riff.open(str(path), "wb") as file:
        file.setnchannels(len(np.atleast_2d(wave)))
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(wave.T * FULL_SCALE).astype("<i2").tobytes())


def read(path: Path) -> Wave:
    """One row a channel, at `RATE` whatever the file's own."""
    if path.suffix == ".ogg":
        with TemporaryDirectory() as folder:
            plain = Path(folder, "plain.wav")
            run("oggdec", "--quiet", "--output", plain, path)
            return read(plain)
    with riff.open(str(path)) as file:
        frames = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        wave = np.asarray(frames.reshape(-1, file.getnchannels()).T / FULL_SCALE)
        stretch = RATE / file.getframerate()
    return wave if stretch == 1 else np.fft.irfft(np.fft.rfft(wave) * stretch, round(wave.shape[1] * stretch))
