"""What a call costs from Python beyond C++. Both run in this process, in turns, so that drift affects them alike."""

from __future__ import annotations

import argparse
import ctypes
import os
import statistics
import sys
import timeit

import pqc

CALLS, ROUNDS = 5, 2000
STATEMENTS = {
    "from_seed": "pqc.SecretKey.from_seed(name, seed)",
    "encapsulate": "public.encapsulate()",
    "decapsulate": "secret.decapsulate(sent)",
    "sign": "secret.sign(message)",
    "verify": "public.verify(sent, message)",
}


def measure(baseline: ctypes.CDLL, algorithm: pqc.Algorithm, operation: str) -> tuple[float, float]:
    """Medians in microseconds: of the time in C++, and of what Python adds."""
    name, seed, message = algorithm.name, os.urandom(algorithm.seed_bytes), bytes(32)
    secret = pqc.SecretKey.from_seed(name, seed)
    public = secret.public_key()
    sent = public.encapsulate()[1] if algorithm.is_kem else secret.sign(message)
    timer = timeit.Timer(STATEMENTS[operation], globals={"pqc": pqc, **locals()})
    pairs = [
        (baseline.time_in_cpp(name.encode(), operation.encode(), seed, CALLS), timer.timeit(CALLS) / CALLS)
        for _ in range(ROUNDS)
    ]
    if min(cpp for cpp, _ in pairs) < 0:
        sys.exit(f"{operation} failed in C++")
    return 1e6 * statistics.median(cpp for cpp, _ in pairs), 1e6 * statistics.median(ours - cpp for cpp, ours in pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", help="the module made from python_baseline.cpp")
    parser.add_argument("names", nargs="*", help="by default, every algorithm of the build")
    options = parser.parse_args()
    baseline = ctypes.CDLL(options.baseline)
    baseline.time_in_cpp.restype = ctypes.c_double
    print(f"{'algorithm':24}{'operation':14}{'C++, µs':>10}{'Python adds':>14}")
    for algorithm in pqc.algorithms():
        if options.names and algorithm.name not in options.names:
            continue
        for operation in ("from_seed", *(("encapsulate", "decapsulate") if algorithm.is_kem else ("sign", "verify"))):
            cpp, added = measure(baseline, algorithm, operation)
            print(f"{algorithm.name:24}{operation:14}{cpp:10.2f}{added:14.2f}", flush=True)


if __name__ == "__main__":
    main()
