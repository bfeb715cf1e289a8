"""Runs the openssl command in a scratch folder, with the provider activated by openssl.cnf alone."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

OPENSSL = os.environ["PQC_OPENSSL"]
MODULE = os.environ["PQC_PROVIDER"]
BUILT = set(os.environ["PQC_BUILT"].split(","))
VERSION = tuple(map(int, subprocess.check_output([OPENSSL, "version"], text=True).split()[1].split(".")[:2]))
SNOVA = [f"snova-{level}-{kind}" for level in ("i", "iii", "v") for kind in "kbs"]

CONFIGURATION = """openssl_conf = start
config_diagnostics = 1
[start]
providers = providers
{start}
[providers]
default = default_provider
pqcprovider = pqcprovider
[default_provider]
activate = 1
[pqcprovider]
module = {module}
activate = 1
{settings}
[req]
distinguished_name = nothing
[nothing]
"""


def environment(settings: str = "", start: str = "") -> dict[str, str]:
    with tempfile.NamedTemporaryFile("w", suffix=".cnf", dir=".", delete=False) as file:
        file.write(CONFIGURATION.format(module=MODULE, settings=settings, start=start))
    return os.environ | {"OPENSSL_CONF": file.name}


class OpensslCase(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(scratch.name)

    def attempt(self, arguments: str, settings: str = "", start: str = "") -> subprocess.CompletedProcess[bytes]:
        command = [OPENSSL, *arguments.split()]
        env = environment(settings, start)
        return subprocess.run(command, input=b"", env=env, capture_output=True, timeout=120, check=False)

    def openssl(self, arguments: str, settings: str = "") -> bytes:
        done = self.attempt(arguments, settings)
        self.assertEqual(done.returncode, 0, f"openssl {arguments}: {done.stderr!r}")
        return done.stdout

    def refused(self, arguments: str, cause: str, settings: str = "", start: str = "") -> None:
        done = self.attempt(arguments, settings, start)
        self.assertIn(done.returncode, (1, 2), f"openssl {arguments}: {done.stderr!r}")
        self.assertRegex((done.stdout + done.stderr).decode(errors="replace"), cause)

    def make_chain(self, root: str, middle: str, leaf: str) -> None:
        """Writes NAME.key and NAME.crt for root, middle and leaf, whose key types these are."""
        authority = "-addext basicConstraints=critical,CA:TRUE"
        self.openssl(f"req -x509 -newkey {root} -noenc -keyout root.key -out root.crt -subj /CN=root {authority}")
        for name, kind, issuer, extension in (
            ("middle", middle, "root", authority),
            ("leaf", leaf, "middle", "-addext subjectAltName=IP:127.0.0.1"),
        ):
            self.openssl(f"req -newkey {kind} -noenc -keyout {name}.key -out {name}.csr -subj /CN={name} {extension}")
            self.openssl(
                f"x509 -req -in {name}.csr -CA {issuer}.crt -CAkey {issuer}.key -copy_extensions copy -out {name}.crt"
            )
