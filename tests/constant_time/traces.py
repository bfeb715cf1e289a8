#!/usr/bin/env python3
"""Check that compiled code takes the same path, and touches the same addresses, for two different secrets.

traces.py cortex-m4 CortexM4 hqc-1-v5.1 snova-i-k
traces.py x86 Avx512 perk-128-fast-3 --compiler clang++-19 --optimise=-O3
traces.py apple-m2 Armv8Sha3          (no algorithm: only see that deliberate leaks are caught)
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.insert(0, str(ROOT / "tools" / "modelled"))

from metering import METER, TARGETS, MeteringError, output_of  # noqa: E402

COMPILERS = {name: target.compiler for name, target in TARGETS.items()} | {"x86": ("g++", "-static", "-no-pie")}
SKIPPED = 77

# In the order of ucontext's general registers.
REGISTERS = (*(f"r{number}" for number in range(8, 16)), "di", "si", "bp", "bx", "dx", "ax", "cx", "sp")
REGISTER = re.compile(r"%(?:(r\d+)[dwb]?|[re]?(di|si|bp|sp)l?|[re]?([abcd])[xlh])\b")


def watched_registers(instruction: str) -> int:
    """The registers that an x86 instruction's address or timing depends on, as a bit set."""
    if re.match(r"(\w+ )*(lea|nop)", instruction):
        return 0
    operands = "".join(re.findall(r"\([^)]*\)", instruction))
    if re.match(r"i?div[bwlq]? ", instruction):
        operands = f"{instruction} %rax %rdx"
    names = {numbered or named or f"{letter}x" for numbered, named, letter in REGISTER.findall(operands)}
    return sum(1 << REGISTERS.index(name) for name in names)


def compare_on_x86(program: Path) -> str | None:
    listing = output_of("objdump", "-d", "--no-show-raw-insn", program)
    instructions = re.findall(r"^ +([0-9a-f]+):\t([^#<\n]*)", listing, re.MULTILINE)
    if any(re.search(r"\([^)]*%[xyz]mm", text) for _, text in instructions):
        raise MeteringError("a gather or scatter takes addresses from a vector, which this check cannot follow")
    table = "".join(f"{place} {bits:x}\n" for place, text in instructions if (bits := watched_registers(text)))
    done = subprocess.run([program], input=table, capture_output=True, text=True, check=False)
    if done.returncode == SKIPPED:
        return None
    lines = done.stdout.splitlines()
    first, second = lines[: len(lines) // 2], lines[len(lines) // 2 :]
    if done.returncode != 0 or not first:
        raise MeteringError(f"the guest ended with status {done.returncode}")
    return "\n".join(f"label, steps, hash: {a}, then {b}" for a, b in zip(first, second, strict=True) if a != b)


def compare_on_arm(program: Path, policy: str) -> str:
    options = ["--constant-time", "--timeout", "1800", *(["--ignore-ram"] if policy == "CortexM4Sram" else [])]
    command = [sys.executable, str(METER / "armmeter.py"), *options, str(program)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise MeteringError(done.stderr.strip())
    return done.stderr.strip() if done.returncode == 1 else ""


def differences(options: argparse.Namespace, definition: str) -> str | None:
    """What differs between the two traces: empty if nothing, None if this processor cannot run the policy."""
    compiler, *flags = COMPILERS[options.target]
    flags += ["-std=c++20", options.optimise, f"-I{ROOT / 'include'}", f"-I{ROOT / 'tests'}", "-DPQC_CHECK_SECRETS"]
    if options.policy == "Simd":
        flags.append("-DPQC_USE_XSIMD")
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "guest"
        output_of(
            options.compiler or compiler,
            *flags,
            definition,
            f"-DPOLICY={options.policy}",
            HERE / "replay.cpp",
            "-o",
            program,
        )
        return compare_on_x86(program) if options.target == "x86" else compare_on_arm(program, options.policy)


def check(options: argparse.Namespace, subject: str) -> bool:
    leaky = not options.algorithms
    try:
        found = differences(options, f"-DLEAK={subject}" if leaky else f"-DALGORITHM={re.sub('[-.]', '_', subject)}")
    except MeteringError as error:
        passed, verdict = False, f"FAILED to run: {error}"
    else:
        passed = found is None or bool(found) == leaky
        if found is None:
            verdict = "skipped: this processor cannot run the policy"
        elif leaky:
            verdict = "the deliberate leak is caught" if passed else "FAILED to catch the deliberate leak"
        else:
            verdict = "equal traces" if passed else f"FAILED\n{found}"
    print(f"{options.target} {options.policy} {subject}: {verdict}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=COMPILERS)
    parser.add_argument("policy")
    parser.add_argument("algorithms", nargs="*")
    parser.add_argument("--compiler", help="in place of the target's usual one")
    parser.add_argument("--optimise", default="-O2")
    options = parser.parse_intermixed_args()
    leaks = ["branch", "address", *(["division"] if options.target == "x86" else [])]  # the meter sees no operands
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return 0 if all(list(pool.map(lambda subject: check(options, subject), options.algorithms or leaks))) else 1


if __name__ == "__main__":
    sys.exit(main())
