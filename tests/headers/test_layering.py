"""Includes point down, scheme code is the same on every target, and only arch/ knows an instruction set."""

import re
import unittest
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

LIBRARY = Path(__file__).resolve().parents[2] / "include" / "pqc"

SCHEMES = {"hqc", "snova", "perk"}
MAY_INCLUDE = {
    "algorithms": set(),
    "core": set(),
    "arch": {"core"},
    "symmetric": {"arch", "core"},
    "math": {"symmetric", "arch", "core"},
    "interface": {"arch", "core"},
    **{scheme: {"algorithms", "interface", "math", "symmetric", "arch", "core"} for scheme in SCHEMES},
    "hybrid": {"interface", "symmetric", "core"},
    "sodium": {"algorithms", "hybrid", "hqc", "core"},
    "pqc": SCHEMES | {"sizes", "status", "hybrid", "interface", "math", "symmetric", "arch", "core"},
    "runtime": SCHEMES | {"algorithms", "interface", "core"},
    "nist": SCHEMES | {"interface", "core"},
    "sizes": set(),
    "status": set(),
    "firmware": SCHEMES | {"nist", "sizes", "status", "interface", "core"},
}

# The order within arch/. A file may include its own part and those before it.
PROCESSORS = set(re.findall(r"<pqc/arch/(\w+)/processor\.hpp>", (LIBRARY / "arch/processors.hpp").read_text("utf-8")))
ARCH_ORDER = [
    "basics",
    "processor",
    "policies",
    "contracts",
    "portable",
    "compact",
    "vector_bodies",
    "kernels",
    "families",
]
ARCH_HEADERS = {
    **dict.fromkeys(["barrier", "features", "plain_processor", "target"], "basics"),
    **dict.fromkeys(["cpu", "dispatch", "policies", "processors", "secrets"], "policies"),
}
# The files of a processor's folder that describe it, and so come before any kernel.
PROCESSOR_HEADERS = {"cores", "detect", "features", "processor", "timing_mode", "unwinding", "wipe"}
KERNEL_FOLDERS = PROCESSORS | {"xsimd"}
INSTRUCTION_SET_FOLDERS = KERNEL_FOLDERS | {"vector_bodies"}
# The only includes of a folder of kernels from outside it.
LISTS = {("arch/processors.hpp", f"arch/{name}/processor.hpp") for name in PROCESSORS} | {
    ("arch/kernels.hpp", "arch/xsimd/kernels.hpp")
}

COMMENT_OR_STRING = re.compile(r'//[^\n]*|/\*.*?\*/|(?<!include )"(?:\\.|[^"\\\n])*"', re.DOTALL)
INCLUDE = re.compile(r'#\s*include\s*(<pqc/|")([^>"]+)')
CONDITIONAL = re.compile(r"#\s*(?:if|ifdef|ifndef|elif|else)\b")
INSTRUCTION_SET = re.compile(
    r"\b(?:asm|__asm|__asm__|_mm\d*_\w+|__m(?:64|128|256|512|mask)\w*|v\w+_[usp](?:8|16|32|64|128)"
    r"|(?:u?int|poly)\d+x\d+\w*_t|__builtin_(?:ia32|aarch64|arm|neon)_\w+|vector_size|xsimd|PQC_BEGIN_\w+"
    r"|\w*intrin\.h|arm_\w+\.h|cpuid\.h)\b"
)
PROCESSOR_SWITCH = re.compile(rf"\bPQC_ARCH_({'|'.join(PROCESSORS).upper()})\b")
CHECKS_ITS_INCLUDER = re.compile(r"static_assert\((?:\w+(?:Ops|Cells)<|sizeof)")
SCHEME_NAME = re.compile(r"(?<![a-z])(?:hqc|snova|perk)|Hqc|Snova|Perk|HQC|SNOVA|PERK")


def layer_of(path: PurePosixPath) -> str:
    """The folder of a header. A top header counts as its scheme's, or else as a layer of its own."""
    return path.parts[0].partition(".")[0]


def arch_part(path: PurePosixPath) -> str:
    if len(path.parts) == 2:
        return ARCH_HEADERS.get(path.stem, "families")
    if path.parts[1] in KERNEL_FOLDERS:
        return "processor" if path.stem in PROCESSOR_HEADERS else "kernels"
    return path.parts[1]


def arch_include_faults(path: PurePosixPath, target: PurePosixPath) -> Iterator[str]:
    if not {arch_part(path), arch_part(target)} <= set(ARCH_ORDER):
        yield f"includes {target}, and one of them is in a folder that arch/processors.hpp does not list"
    elif ARCH_ORDER.index(arch_part(target)) > ARCH_ORDER.index(arch_part(path)):
        yield f"includes {target}, which comes after it in arch/"
    elif target.parts[1] in KERNEL_FOLDERS - {path.parts[1]} and (str(path), str(target)) not in LISTS:
        yield f"includes {target}, which is another folder's own"


def include_faults(path: PurePosixPath, code: str) -> Iterator[str]:
    layer = layer_of(path)
    for opening, name in INCLUDE.findall(code):
        target = PurePosixPath(name)
        if opening == '"' or ".." in target.parts:
            yield f"includes {name} by a relative path"
        elif layer_of(target) != layer and layer_of(target) not in MAY_INCLUDE[layer]:
            yield f"includes {name}, which is not below it"
        elif layer != "arch" and target.parts[0] == "arch" and target.parts[1] in INSTRUCTION_SET_FOLDERS:
            yield f"includes {name}, not the header of its kernel family"
        elif layer == layer_of(target) == "arch":
            yield from arch_include_faults(path, target)


def faults(path: PurePosixPath, text: str) -> Iterator[str]:
    layer = layer_of(path)
    if layer not in MAY_INCLUDE:
        yield "belongs to no layer"
        return
    code = COMMENT_OR_STRING.sub("", text)
    yield from include_faults(path, code)
    if layer in SCHEMES and CONDITIONAL.search(code):
        yield "has a preprocessor condition in scheme code"
    if layer != "arch" and (found := INSTRUCTION_SET.search(code)):
        yield f"uses {found[0]} outside arch/"
    if layer in ("arch", "core") and (found := SCHEME_NAME.search(f"{path} {code}")):
        yield f"names the scheme {found[0]}"
    if layer == "arch" and (found := PROCESSOR_SWITCH.search(code)) and found[1].lower() != path.parts[1]:
        yield f"tests {found[0]} outside that processor's folder"
    if layer == "arch" and path.suffix == ".inc" and not CHECKS_ITS_INCLUDER.search(code):
        yield "does not check what it needs of its includer"


class Layering(unittest.TestCase):
    maxDiff = None

    def test_the_library_keeps_the_rules(self) -> None:
        files = sorted(file for file in LIBRARY.rglob("*") if file.is_file())
        self.assertIn(LIBRARY / "pqc.hpp", files)
        paths = [PurePosixPath(file.relative_to(LIBRARY)) for file in files]
        found = [f"{path} {fault}" for path in paths for fault in faults(path, (LIBRARY / path).read_text("utf-8"))]
        self.assertEqual(found, [])

    def test_each_rule_can_be_broken(self) -> None:
        for path, text in [
            ("core/a.hpp", "#include <pqc/arch/cpu.hpp>"),
            ("arch/a.hpp", "#include <pqc/symmetric/sha3.hpp>"),
            ("hqc/a.hpp", "#include <pqc/perk/a.hpp>"),
            ("hqc.hpp", "#include <pqc/pqc.hpp>"),
            ("math/a.hpp", '#include "../hqc/a.hpp"'),
            ("math/a.hpp", "#include <pqc/arch/x86/target.hpp>"),
            ("snova/a.hpp", "#if PQC_ARCH_X86"),
            ("perk/a.hpp", "auto sum = _mm256_add_epi8(a, b);"),
            ("math/a.hpp", "auto sum = veorq_u8(a, b);"),
            ("core/a.hpp", '__asm__("nop");'),
            ("symmetric/a.hpp", "#include <immintrin.h>"),
            ("arch/a.hpp", "void snova_mix();"),
            ("arch/portable/a.hpp", "#include <pqc/arch/vector_bodies/a.hpp>"),
            ("arch/vector_bodies/a.hpp", "#include <pqc/arch/x86/target.hpp>"),
            ("arch/xsimd/a.hpp", "#include <pqc/arch/armv8/a.hpp>"),
            ("arch/x86/detect.hpp", "#include <pqc/arch/contracts/aes.hpp>"),
            ("arch/x86/a.hpp", "#include <pqc/arch/aes.hpp>"),
            ("arch/aes.hpp", "#include <pqc/arch/x86/avx2/aes.hpp>"),
            ("arch/unlisted/a.hpp", "#include <pqc/arch/contracts/aes.hpp>"),
            ("arch/dispatch.hpp", "#if PQC_ARCH_X86"),
            ("arch/vector_bodies/a.inc", "void uses(Ops::Word a);"),
            ("helpers/a.hpp", ""),
        ]:
            with self.subTest(path=path, text=text):
                self.assertEqual(len(list(faults(PurePosixPath(path), text))), 1)


if __name__ == "__main__":
    unittest.main()
