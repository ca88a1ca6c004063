"""Makes the tests' compressed sounds in the current folder. It needs Debian's vorbis-tools, flac and lame."""
import math
import struct
import subprocess

RATE = 44100


def encode(command: str, frames: list[tuple[float, ...]]) -> None:
    samples = [round(32767 * sample) for frame in frames for sample in frame]
    subprocess.run(command.split(), input=struct.pack(f"<{len(samples)}h", *samples), check=True)


def sine(hertz: float, frame: int, rate: int = RATE) -> float:
    return 0.4 * math.sin(2 * math.pi * hertz * frame / rate)


def tune(frame: int) -> tuple[float, float]:
    """An intro, a part to loop and an ending, of 0.2 s each. Only the middle one has sound on the right."""
    part, offset = divmod(frame, 8820)
    return sine([660, 440, 1320][part], frame), sine(880, frame) * math.sin(math.pi * offset / 8820) * (part == 1)


TUNE = [tune(frame) for frame in range(3 * 8820)]
encode("oggenc -Q -r -s 1 -c LOOPSTART=8820 -c LOOPLENGTH=8820 -o tune.ogg -", TUNE)
encode("flac -s -f --force-raw-format --endian=little --sign=signed --channels=2 --bps=16 --sample-rate=44100 "
       "--no-padding --no-seektable -T loop_start=0:00.2 -T LoopEnd=17640 -o tune.flac -", TUNE)
# Each of these is 0.2 s of whole waves, so it loops smoothly only if the encoder's silence is left out.
encode("lame --quiet -r -s 44.1 -b 128 --add-id3v2 --tt hum - hum.mp3",
       [(sine(440, frame), sine(880, frame)) for frame in range(8820)])
encode("lame --quiet -r -s 22.05 -m m -V 2 - low_hum.mp3", [(sine(440, frame, 22050),) for frame in range(4410)])
