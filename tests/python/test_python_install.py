"""pip builds a wheel from a git URL, and that works in a clean environment with no compiler and no library."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = """
import pqc
secret = pqc.SecretKey.generate("x25519-hqc-1-v5.1")
shared, ciphertext = secret.public_key().encapsulate()
assert pqc.SecretKey.from_text(secret.to_text()).decapsulate(ciphertext) == shared
print(pqc.__version__, *(algorithm.name for algorithm in pqc.algorithms()))
"""


class Install(unittest.TestCase):
    def call(self, *command: str | Path, **environment: str) -> str:
        env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | environment
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def test_from_git_to_a_wheel_to_a_program(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        source = self.folder / "source"
        shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "__pycache__", "tests"))
        git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false")
        for step in (("init",), ("add", "."), ("commit", "-m", "Snapshot")):
            self.call(*git, *step)

        pip = (sys.executable, "-m", "pip", "--disable-pip-version-check")
        quickly = "--config-settings=cmake.define.CMAKE_CXX_FLAGS_RELEASE=-DPQC_PORTABLE_ONLY"
        self.call(*pip, "wheel", f"git+{source.as_uri()}", quickly, PQC_ALGORITHMS="x25519-hqc-1-v5.1")
        shutil.rmtree(source)
        (wheel,) = self.folder.glob("pqc-*.whl")
        self.call(sys.executable, "-m", "venv", "--without-pip", "clean")
        python = self.folder / "clean/bin/python"
        self.call(*pip, "--python", python, "install", "--no-index", wheel, PATH="")
        version = wheel.name.split("-")[1]
        self.assertEqual(self.call(python, "-c", PROGRAM), f"{version} x25519-hqc-1-v5.1 hqc-1-v5.1\n")

        (module,) = (self.folder / "clean/lib").rglob("_core.*.so")
        self.assertTrue(module.with_name("py.typed").exists() and module.with_name("_core.pyi").exists())
        if sys.platform == "linux":
            needed = re.findall(r"NEEDED.*\[(\w+)", self.call("readelf", "-d", module))
            self.assertLessEqual(set(needed), {"libc", "libm", "ld", "libpthread", "libdl"})
            self.assertEqual(self.call("nm", "-D", "--defined-only", "-j", module), "PyInit__core\n")


if __name__ == "__main__":
    unittest.main()
