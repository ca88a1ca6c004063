"""Turns written notes into a stereo mix."""
from collections.abc import Iterator
from functools import cache
from random import Random

import numpy as np

from .drums import Drum
from .dsp import Wave, echoes, gain, samples
from .instruments import Instrument

LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
STROKES = {"X": 1.0, "x": 0.6, "o": 0.3}


def degree(name: str) -> int:
    return (LETTERS[name[0]] + {"": 0, "#": 1, "b": -1}[name[1:]]) % 12


def number(note: str) -> int:
    """The MIDI number of a note such as F#4."""
    return degree(note[:-1]) + 12 * (int(note[-1]) + 1)


def hertz(note: str | int) -> float:
    return 440 * 2 ** (((number(note) if isinstance(note, str) else note) - 69) / 12)


def voicing(chord: str, lowest: str, from_root: bool) -> list[int]:
    """Two octaves of a triad such as Bb or F#m, upwards from the first of its notes, or roots, at or above `lowest`."""
    root, floor = degree(chord.removesuffix("m")), number(lowest)
    if from_root:
        floor += (root - floor) % 12
    steps = (0, 3 if chord.endswith("m") else 4, 7)
    return [note for note in range(floor, floor + 25) if (note - root) % 12 in steps]


@cache
def play(instrument: Instrument, note: int, held: float) -> Wave:
    return instrument(hertz(note), held)


class Score:
    """Time is counted in eighth notes, `steps` to a bar. Levels are in decibels, and pan goes from -1 to 1."""

    def __init__(self, key: str, bars: int, steps: int, step_seconds: float, swing: float = 0) -> None:
        self.key = {degree(name) for name in key.split()}
        self.steps, self.step_seconds, self.swing = steps, step_seconds, swing
        self.length = samples(bars * steps * step_seconds)
        self.dry = np.zeros((2, self.length + samples(4)))
        self.send = np.zeros(self.dry.shape[1])
        self.random = Random(1)

    def seconds(self, step: float) -> float:
        return (step + self.swing * (1 - abs(step % 2 - 1))) * self.step_seconds

    def add(self, wave: Wave, step: float, level: float, pan: float, wet: float) -> None:
        # No player is quite even in time or force.
        start = samples(self.seconds(step) + self.random.uniform(0, 0.005))
        wave = wave * gain(level + self.random.uniform(-1, 1))
        angle = (pan + 1) * np.pi / 4
        self.dry[:, start:start + len(wave)] += np.outer((np.cos(angle), np.sin(angle)), wave)
        self.send[start:start + len(wave)] += wet * wave

    def note(self, instrument: Instrument, note: int, step: float, steps: float, level: float, pan: float,
             wet: float) -> None:
        if note % 12 not in self.key:
            raise ValueError(f"MIDI note {note} in bar {int(step // self.steps)} is out of key")
        held = round(0.92 * (self.seconds(step + steps) - self.seconds(step)), 3)
        self.add(play(instrument, note, held), step, level - (1.5 if step % self.steps else 0), pan, wet)

    def read(self, bar: int, text: str) -> Iterator[tuple[float, float, str]]:
        """Each word's step, length and name. `C5:2` lasts two steps, `-` rests, and `|` ends a bar."""
        for index, words in enumerate(text.split("|"), bar):
            step = 0.0
            for word in words.split():
                name, _, length = word.partition(":")
                if name != "-":
                    yield index * self.steps + step, float(length or 1), name
                step += float(length or 1)
            if step != self.steps:
                raise ValueError(f"the bar '{words.strip()}' has {step:g} steps, not {self.steps}")

    def melody(self, instrument: Instrument, bar: int, text: str, level: float, pan: float = 0, wet: float = 0.3,
               octave: int = 0) -> None:
        for step, steps, name in self.read(bar, text):
            self.note(instrument, number(name) + 12 * octave, step, steps, level, pan, wet)

    def backing(self, instrument: Instrument, bar: int, chords: str, figure: str, lowest: str, level: float,
                pan: float = 0, wet: float = 0.3, from_root: bool = False) -> None:
        """Repeats a one-bar figure over chords. Its digits count up each chord's voicing; `012` is the whole triad."""
        for index, names in enumerate(chords.split("|"), bar):
            changes = names.split()
            for step, steps, digits in self.read(index, figure):
                notes = voicing(changes[int(step % self.steps * len(changes) / self.steps)], lowest, from_root)
                for order, digit in enumerate(digits):
                    spread = 0.3 * (order - (len(digits) - 1) / 2)
                    self.note(instrument, notes[int(digit)], step + 0.04 * order, steps, level, pan + spread, wet)

    def bassline(self, instrument: Instrument, bar: int, chords: str, figure: str, level: float) -> None:
        """In the figure, 0 is the root, 1 the third, 2 the fifth and 3 the octave."""
        self.backing(instrument, bar, chords, figure, "G1", level, wet=0.04, from_root=True)

    def beat(self, drum: Drum, bars: range, pattern: str, level: float, pan: float = 0, wet: float = 0.15) -> None:
        """The pattern fills one bar: X, x and o are ever softer strokes, and a dot rests."""
        takes = [drum(seed) for seed in range(4)]
        for bar in bars:
            for index, stroke in enumerate(pattern):
                if stroke != ".":
                    step = (bar + index / len(pattern)) * self.steps
                    self.add(self.random.choice(takes) * STROKES[stroke], step, level, pan, wet)

    def once(self, room: float) -> Wave:
        """The mix with its tail, in a room that rings for `room` seconds."""
        total = np.array([echoes(self.send, room, side) for side in (1, 2)])
        total[:, :self.dry.shape[1]] += self.dry
        return total

    def loop(self, room: float) -> Wave:
        """The mix with its tail laid over its start."""
        total = self.once(room)
        total = np.pad(total, ((0, 0), (0, -total.shape[1] % self.length)))
        return np.asarray(total.reshape(2, -1, self.length).sum(1))
