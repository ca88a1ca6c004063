"""Measures the horde workloads beside the peers. They take turns, so that a busy host slows all alike."""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

COUNTS = {"horde-1k": 1_000, "horde": 10_000, "horde-100k": 100_000}
OURS, OURS_ON_TWO = "Bestiary", "Bestiary, 2 threads"
# The slower peers, and the most enemies that each is given. They play once: godot3 takes minutes.
SLOW_PEERS = {"love": 100_000, "detour": 10_000, "box2d": 10_000, "godot3": 10_000}

Figures = dict[str, dict[str, float]]  # Milliseconds a tick, by player and then by workload.


def measure(bench: str, peers: str, inputs: str, rounds: int, slow: bool) -> Figures:
    turns = [(player, workload) for workload in COUNTS for player in (OURS, "soa", OURS_ON_TWO)] * rounds
    if slow:
        turns += [(peer, workload) for peer, most in SLOW_PEERS.items() for workload in COUNTS
                  if COUNTS[workload] <= most]
    times: dict[tuple[str, str], list[float]] = defaultdict(list)
    for player, workload in turns:
        ours = [bench, workload, "--inputs", inputs]
        command = {OURS: ours, OURS_ON_TWO: [*ours, "--threads", "2"]}.get(player, [peers, workload, player])
        env = {**os.environ, "PEER_SECONDS": str(whole_pass_seconds(player, COUNTS[workload]))}
        line = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, env=env).stdout
        times[player, workload].append(float(line.split("\t")[3]))
        print(f"# {workload}, {player}: {times[player, workload][-1]} ms", file=sys.stderr)
    figures: Figures = defaultdict(dict)
    for (player, workload), each in times.items():
        figures[player][workload] = statistics.median(each)
    return figures


def whole_pass_seconds(player: str, count: int) -> int:
    """Enough for all 640 ticks, since the late ones cost most. Its notes say how many it played."""
    seconds_a_thousand = {"love": 1, "detour": 4, "box2d": 6, "godot3": 60}.get(player, 0.2)
    return max(2, round(seconds_a_thousand * count / 1000))


def print_table(figures: Figures) -> None:
    print(f"{'ms a tick':26}", *(f"{workload:>12}" for workload in COUNTS), f"{'horde / ours':>14}", sep="")
    for player, row in figures.items():
        cells = (f"{row[workload]:12.3f}" if workload in row else " " * 12 for workload in COUNTS)
        print(f"{player:26}", *cells, f"{row['horde'] / figures[OURS]['horde']:14.2f}", sep="")


def plot(figures: Figures, file: Path) -> None:
    from matplotlib import pyplot, ticker

    figure, axes = pyplot.subplots(figsize=(7.5, 4.5), layout="constrained")
    for player, row in sorted(figures.items(), key=lambda item: -item[1]["horde"]):
        style = {"color": "#5a38a8", "linewidth": 2.5} if player.startswith(OURS) else {"linewidth": 1.2}
        axes.loglog([COUNTS[workload] for workload in row], list(row.values()),
                    "o--" if player == OURS_ON_TWO else "o-", markersize=4, label=player, **style)
    axes.axhline(1000 / 60, color="grey", linestyle=":", label="60 ticks a second")
    axes.set(xlabel="Enemies", ylabel="Milliseconds a tick")
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_formatter(ticker.StrMethodFormatter("{x:g}"))
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    figure.savefig(file, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", help="the program bestiary-bench")
    parser.add_argument("peers", help="the peers' program, run")
    parser.add_argument("--rounds", type=int, default=1, help="the table has their median")
    parser.add_argument("--slow", action="store_true", help=f"also {', '.join(SLOW_PEERS)}")
    parser.add_argument("--plot", metavar="PNG", type=Path, help="needs Matplotlib")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as inputs:
        subprocess.run([arguments.peers, "inputs", inputs], check=True)
        figures = measure(arguments.bench, arguments.peers, inputs, arguments.rounds, arguments.slow)
    print_table(figures)
    if arguments.plot:
        plot(figures, arguments.plot)


if __name__ == "__main__":
    main()
