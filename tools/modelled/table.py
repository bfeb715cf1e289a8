#!/usr/bin/env python3
"""Print modelled cycles for an Arm target as a Markdown table. Nothing here runs on Arm hardware.

tools/modelled/table.py cortex-m4
tools/modelled/table.py apple-m2 'snova-r1-*' --profile 5
"""

from __future__ import annotations

import argparse
import fnmatch
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from metering import TARGETS, Figures, MeteringError, Target, measure

ROUND_1_SETS = (
    *("24-5-16-4", "25-8-16-3", "28-17-16-2", "37-8-16-4", "49-11-16-3"),
    *("43-25-16-2", "60-10-16-4", "66-15-16-3", "61-33-16-2"),
)
STANDINGS = {
    **{f"hqc-{level}-v5.1": "selected" for level in (1, 3, 5)},
    **{f"hqc-{level}-oqs": "superseded" for level in (1, 3, 5)},
    **{f"hqc-r4-{bits}": "superseded" for bits in (128, 192, 256)},
    **{
        f"snova-{level}-{kind}{aes}": "candidate"
        for level in ("i", "iii", "v")
        for kind in "kbs"
        for aes in ("", "-aes")
    },
    **{f"snova-r1-{name}-{key}": "attacked" for name in ROUND_1_SETS for key in ("ssk", "esk")},
    **{f"perk-{bits}-{kind}-{t}": "dropped" for bits in (128, 192, 256) for kind in ("fast", "short") for t in (3, 5)},
}


def three_digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def heading(target: Target) -> str:
    columns = ["algorithm", "standing", f"modelled cycles, {target.unit_name}s"]
    if target.size_tool:
        columns += ["stack, KiB", "flash, KB"]
    return f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}"


def row(target: Target, figures: Figures) -> str:
    cycles = " / ".join(three_digits(operation.cycles / target.unit) for operation in figures.operations)
    cells = [figures.algorithm, STANDINGS[figures.algorithm], cycles]
    if figures.flash is not None:
        cells.append(" / ".join(f"{operation.stack / 1024:.1f}" for operation in figures.operations))
        cells.append(f"{figures.flash / 1000:.1f}")
    return f"| {' | '.join(cells)} |"


def profile(figures: Figures, count: int) -> str:
    lines = []
    for operation in figures.operations:
        lines.append(f"\n{figures.algorithm} {operation.label}")
        lines += [f"{share:8.1%}  {name[:150]}" for name, share in operation.profile[:count]]
    return "\n".join(lines)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("names", nargs="*", default=["*"], help="algorithm names or patterns; all by default")
    parser.add_argument("--policy", help="a name in pqc::arch; the target's best by default")
    parser.add_argument("--runs", type=int, default=5, help="round trips; the median is shown")
    parser.add_argument("--workspace", type=int, metavar="BYTES", help="pass a workspace of this size")
    parser.add_argument(
        "--profile", type=int, default=0, metavar="N", help="list each operation's N costliest functions"
    )
    options = parser.parse_intermixed_args()
    for pattern in options.names:
        if not fnmatch.filter(STANDINGS, pattern):
            parser.error(f"no algorithm matches '{pattern}'")
    if options.runs < 1:
        parser.error("--runs must be at least 1")
    target = TARGETS[options.target]
    names = [name for name in STANDINGS if any(fnmatch.fnmatchcase(name, pattern) for pattern in options.names)]

    def figures_of(name: str) -> Figures:
        return measure(target, name, options.policy or target.policy, options.runs, options.workspace)

    print(heading(target), flush=True)
    results = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            for figures in pool.map(figures_of, names):
                results.append(figures)
                print(row(target, figures), flush=True)
        except MeteringError as error:
            pool.shutdown(cancel_futures=True)
            print(f"table.py: {error}", file=sys.stderr)
            return 2
    if options.profile:
        print("\n".join(profile(figures, options.profile) for figures in results))
    return 0


if __name__ == "__main__":
    sys.exit(main())
