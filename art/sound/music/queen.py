"""A tarantella in C minor, in 12/8: a heavy horn theme, a scuttling harpsichord strain, then the theme with choir."""
from ..drums import castanet, cymbal, kick, low_tom, shaker, snare, swell
from ..dsp import Wave
from ..instruments import bass, bell, choir, flute, harpsichord, horn, lute, marimba, pad, timpani
from ..score import Score

A_CHORDS = "Cm | Cm | Db | Cm | Fm | Cm | Ab | G"
THEME = """C4:5 G3 C4:2 D4 Eb4:3 | G4:5 F#4 G4:3 -:3 | Ab4:5 F4 Db4:2 F4 Ab4:3 | G4:6 Eb4:3 -:3 |
           F4:5 C4 F4:2 G4 Ab4:3 | C5:5 B4 C5:3 G4:3 | Ab4:3 Eb4:2 F4 Eb4:3 C4:3 | D4:3 B3:3 G3:4 -:2"""
SCUTTLE = "-:12 | -:9 G5 F#5 G5 | -:12 | -:6 C6 G5 Eb5 C5 B4 C5 | -:12 | -:12 | -:12 | -:6 G4 B4 D5 F5 Ab5 G5"
B_CHORDS = "Fm | Cm | G | Cm | Fm | Cm | Db | G"
B_TUNE = """F5 G5 Ab5 C6:2 Ab5 F5 G5 Ab5 G5:2 F5 | Eb5 F5 G5 C6:2 G5 Eb5 F5 G5 Eb5:2 C5 |
            D5 Eb5 F5 G5 F#5 G5 B5:2 G5 F5:2 D5 | Eb5 D5 C5 G5 F#5 G5 C5:3 -:3 |
            F5 G5 Ab5 C6:2 Ab5 F5 G5 Ab5 C6 B5 C6 | Eb6:2 C6 G5:2 C6 G5 F#5 G5 Eb5:3 |
            Db5 F5 Ab5 Db6:2 Ab5 F5 Ab5 F5 Db5:3 | D5 G5 B5 D6:2 B5 G5 F5 D5 B4:3"""
B_UNDER = "Ab3:9 C4:3 | G3:9 Eb3:3 | D3:6 B3:6 | C4:9 -:3 | C4:6 F4:6 | Eb4:6 C4:6 | Db4:6 F4:6 | D4:6 B3:5 -"


def compose() -> Wave:
    # Db is the Neapolitan chord's; F# and B lean on the notes above them.
    score = Score("C Db D Eb F F# G Ab B", bars=24, steps=12, step_seconds=0.16)
    for bar in (0, 16):
        score.melody(horn, bar, THEME, -5, -0.1)
        score.melody(horn, bar, THEME, -9, 0.2, octave=-1)
        score.melody(marimba, bar, SCUTTLE, -8, 0.45)
        score.backing(lute, bar, A_CHORDS, "0 2 1 0 2 1 0 2 1 3 2 1", "G3", -13, -0.45, 0.2)
        score.bassline(bass, bar, A_CHORDS, "0:2 0 0:2 0 0:2 0 2 3 2", -5)
        score.backing(timpani, bar, A_CHORDS, "0:6 0:5 0", "F2", -9, 0.15, from_root=True)
        score.beat(snare, range(bar, bar + 8), "......X....o", -10, 0.1, 0.3)
    score.backing(pad, 0, A_CHORDS, "012:12", "G3", -21, wet=0.5)
    score.melody(harpsichord, 8, B_TUNE, -2, 0.2)
    score.melody(horn, 8, B_UNDER, -11, -0.3)
    score.backing(lute, 8, B_CHORDS, "- 012 - - 012 - - 012 - - 012 012", "G3", -16, -0.4, 0.2)
    score.bassline(bass, 8, B_CHORDS, "0:2 - 2:2 - 0:2 - 2:2 1", -4)
    score.backing(choir, 8, B_CHORDS, "012:12", "C4", -23, wet=0.6)
    score.backing(choir, 16, A_CHORDS, "0123:12", "C4", -18, wet=0.6)
    score.melody(flute, 16, THEME, -15, 0.3, 0.5, octave=1)
    score.backing(bell, 16, A_CHORDS, "0:12", "G4", -13, -0.4, 0.6, from_root=True)
    score.beat(kick, range(24), "X..x..X..x..", -8, wet=0.03)
    score.beat(shaker, range(24), "XooxooXooxoo", -20, 0.45)
    score.beat(castanet, range(8, 24), "x...ooX.....x...ooX.o.o.", -14, -0.5)
    score.beat(snare, range(8, 16), "...x.....X..", -11, 0.1)
    score.beat(low_tom, range(3, 24, 4), "......xoxXxX", -11, -0.2)
    score.beat(swell, range(7, 24, 8), ".X", -19, 0.2)
    score.beat(cymbal, range(0, 24, 8), "X", -15, 0.3)
    return score.loop(2.0)
