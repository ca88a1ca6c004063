"""Draws a sound's waveform above its spectrogram."""
import numpy as np
from PIL import Image, ImageDraw

from .dsp import RATE, Wave

WAVEFORM, SPECTROGRAM = 70, 260
COLOURS = ((0, 0, 8), (50, 15, 100), (180, 50, 110), (250, 150, 40), (255, 255, 210))


def picture(title: str, wave: Wave, width: int, size: int) -> Image.Image:
    """The waveform spans ±0.5. The spectrogram spans 40 Hz to 22 kHz in octaves, and 75 dB, in frames of `size`."""
    padded = np.pad(wave, size // 2)
    frames = [padded[start:start + size] for start in np.linspace(0, len(wave) - 1, width).astype(int)]
    spectra = np.abs(np.fft.rfft(np.array(frames) * np.blackman(size)))
    rows, bins = np.geomspace(RATE / 2, 40, SPECTROGRAM), np.fft.rfftfreq(size, 1 / RATE)
    levels = np.array([np.interp(rows, bins, spectrum) for spectrum in spectra]).T
    decibels = 20 * np.log10(levels / levels.max() + 1e-9)
    pixels = [np.interp(decibels, np.linspace(-75, 0, len(COLOURS)), channel) for channel in zip(*COLOURS)]
    image = Image.new("RGB", (width, WAVEFORM + SPECTROGRAM), (24, 24, 32))
    image.paste(Image.fromarray(np.dstack(pixels).astype(np.uint8)), (0, WAVEFORM))
    draw = ImageDraw.Draw(image)
    for x, part in enumerate(np.array_split(wave, width)):
        draw.line((x, WAVEFORM * (0.5 - part.max()), x, WAVEFORM * (0.5 - part.min())), fill=(110, 200, 160))
    draw.text((4, WAVEFORM), f"{title} {len(wave) / RATE:.2f} s")
    return image
