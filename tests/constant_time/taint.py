"""Follows secrets through compiled code with valgrind or MemorySanitizer."""

from __future__ import annotations

import re

from builds import EMULATORS, Build, Findings, link, run_guest
from metering import ROOT

ARM_VALGRIND = ROOT / ".cache" / "aarch64" / "usr" / "libexec" / "valgrind"
OPTIONS = ("-q", "--error-limit=no", "--default-suppressions=no", "--max-stackframe=4000000", "--num-callers=6")


def count_reports(output: str, log: str) -> Findings:
    places = dict.fromkeys(re.findall(r"(?:at 0x\w+:|#0 0x\w+ in) (.*)", log))
    hint = "".join(f"\n      {place[-100:]}" for place in places if "subjects.cpp" not in place)
    lines = map(str.split, output.splitlines())
    return {f"{subject} {step}": "" if count == "0" else f"{count} reports{hint}" for subject, step, count in lines}


def check_taint(build: Build) -> Findings:
    program = link(build, "taint.cpp")
    if build.compiler == "msan":
        done = run_guest(program, MSAN_OPTIONS="halt_on_error=0:exitcode=0")
    elif build.target == "x86":
        done = run_guest("valgrind", *OPTIONS, program)
    else:
        tool = ARM_VALGRIND / "memcheck-arm64-linux"
        command = (*EMULATORS["aarch64"], str(tool), *OPTIONS, str(program))
        done = run_guest(*command, VALGRIND_LIB=str(ARM_VALGRIND), VALGRIND_LAUNCHER=str(tool))
    return count_reports(done.stdout, done.stderr)
