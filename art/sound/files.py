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


def write(path: Path, wave: Wave, quality: float) -> None:
    """The suffix picks the format. `quality` is oggenc's."""
    if path.suffix == ".ogg":
        with TemporaryDirectory() as folder:
            plain = Path(folder, "plain.wav")
            write(plain, wave, quality)
            run("oggenc", "--quiet", "--serial", "1", "--quality", str(quality), "--output", path, plain)
        return
    if np.abs(wave).max() > 1:
        raise ValueError("the sound would clip")
    with riff.open(str(path), "wb") as file:
        file.setnchannels(len(np.atleast_2d(wave)))
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(np.round(wave.T * FULL_SCALE).astype("<i2").tobytes())


def read(path: Path) -> Wave:
    """One row a channel."""
    if path.suffix == ".ogg":
        with TemporaryDirectory() as folder:
            plain = Path(folder, "plain.wav")
            run("oggdec", "--quiet", "--output", plain, path)
            return read(plain)
    with riff.open(str(path)) as file:
        frames = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        return np.asarray(frames.reshape(-1, file.getnchannels()).T / FULL_SCALE)
