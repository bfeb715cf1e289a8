"""Installed and then moved, libpqc serves a project that has only a C compiler."""

import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "libpqc"
CC, CMAKE = os.environ["CC"], os.environ["CMAKE"]


class Installed(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="pqc c ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.call(CMAKE, "--install", os.environ["PQC_BUILD"], "--prefix", self.folder / "first")
        self.prefix = (self.folder / "first").rename(self.folder / "moved")
        (self.library,) = self.prefix.rglob("libpqc.so")

    def call(self, *command: str | Path, **environment: str) -> str:
        env = os.environ | environment
        done = subprocess.run(command, cwd=self.folder, env=env, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}\n{done.stderr}")
        return done.stdout

    def expect_to_run(self, program: str, shared: bool) -> None:
        self.assertEqual("[libpqc.so.0]" in self.call("readelf", "-d", program), shared)
        self.assertIn("the secrets agree", self.call(program, LD_LIBRARY_PATH=str(self.library.parent)))

    def test_it_exports_the_header_and_nothing_else(self) -> None:
        header = (self.prefix / "include/pqc/pqc.h").read_text()
        declared = re.findall(r"^PQC_C_(?:API|OPERATION) [^(]*?(\w+)\(", header, re.MULTILINE)
        self.assertIn("pqc_keygen", declared)
        self.assertCountEqual(self.call("nm", "-D", "--defined-only", "-j", self.library).split(), declared)

    def test_find_package(self) -> None:
        for target in ("c", "c_static"):
            options = (f"-DCMAKE_PREFIX_PATH={self.prefix}", f"-DPQC_TARGET=pqc::{target}")
            self.call(CMAKE, "-S", EXAMPLE, "-B", target, "-G", "Ninja", *options)
            self.call(CMAKE, "--build", target)
            self.expect_to_run(f"{target}/exchange", shared=target == "c")

    def test_pkg_config(self) -> None:
        for query, link in (((), ()), (("--static",), ("-static",))):
            path = str(self.library.parent / "pkgconfig")
            flags = shlex.split(self.call("pkg-config", *query, "--cflags", "--libs", "libpqc", PKG_CONFIG_PATH=path))
            self.call(CC, "-std=c99", EXAMPLE / "exchange.c", *link, *flags, "-o", "exchange")
            self.expect_to_run("./exchange", shared=not link)


if __name__ == "__main__":
    unittest.main()
