"""s_server with s_client, and nginx with curl, on the loopback address."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

from openssl_case import BUILT, MODULE, OPENSSL, SNOVA, VERSION, OpensslCase, environment

DEMO = Path(__file__).resolve().parents[2] / "examples" / "tls" / "demo.py"
NGINX = os.environ.get("PQC_NGINX")

# The HQC inside, the number, and the bytes that the other half adds to the client's share.
GROUPS = {
    "X25519HQC1v51": ("hqc-1-v5.1", 0xFEC1, 32),
    "X25519HQC3v51": ("hqc-3-v5.1", 0xFEC3, 32),
    "X448HQC5v51": ("hqc-5-v5.1", 0xFEC5, 56),
    "X25519MLKEM768HQC3v51": ("hqc-3-v5.1", 0xFEC7, 1216),
    "hqc1": ("hqc-1-oqs", 65075, 0),
    "x25519_hqc1": ("hqc-1-oqs", 65077, 32),
    "hqc3": ("hqc-3-oqs", 65078, 0),
    "x448_hqc3": ("hqc-3-oqs", 65080, 56),
    "hqc5": ("hqc-5-oqs", 65081, 0),
}
HQC_KEY_BYTES = {"1": 2241, "3": 4514, "5": 7237}


def bytes_shown(log: str) -> bytes:
    return bytes.fromhex("".join(re.findall(r"^    ((?:[0-9a-f]{2} ?)+)$", log, re.MULTILINE)))


class Servers(OpensslCase):
    def connect(self, server: str, client: str, settings: str = "", client_settings: str | None = None) -> str:
        """What the client printed, if it had an answer from a server that it trusts, and otherwise its errors."""
        serve = f"s_server -accept 127.0.0.1:0 -naccept 1 -www -tls1_3 -cert leaf.crt -key leaf.key {server}"
        with subprocess.Popen(
            [OPENSSL, *serve.split(), "-cert_chain", "middle.crt"],
            env=environment(settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        ) as process:
            try:
                address = next(line.split()[1] for line in process.stdout or () if line.startswith("ACCEPT"))
                ask = f"s_client -connect {address} -CAfile root.crt -verify_return_error -verify_ip 127.0.0.1 -ign_eof"
                done = subprocess.run(
                    [OPENSSL, *ask.split(), "-msg", *client.split()],
                    input="GET / HTTP/1.0\r\n\r\n",
                    env=environment(settings if client_settings is None else client_settings),
                    capture_output=True,
                    text=True,
                    timeout=60,
                    check=False,
                )
            finally:
                process.kill()
        return done.stdout if "HTTP/1.0 200 ok" in done.stdout else f"failed: {done.stderr}"

    def test_every_group(self) -> None:
        self.make_chain("ed25519", "ed25519", "ed25519")
        for group, (hqc, number, added) in GROUPS.items():
            if hqc not in BUILT:
                continue
            with self.subTest(group):
                if "MLKEM" in group and VERSION < (3, 5):
                    self.refused(f"s_client -groups {group} -connect 127.0.0.1:0", "failed")
                    continue
                log = self.connect(f"-groups {group}", f"-groups {group}")
                self.assertIn("Verification: OK", log)
                share = number.to_bytes(2, "big") + (added + HQC_KEY_BYTES[hqc[4]]).to_bytes(2, "big")
                self.assertIn(share, bytes_shown(log))

    def test_a_server_asks_again_for_the_group(self) -> None:
        self.make_chain("ed25519", "ed25519", "ed25519")
        log = self.connect("-groups X25519HQC1v51", "-groups X25519:X25519HQC1v51")
        self.assertEqual(len(re.findall(r">>> .*ClientHello", log)), 2, log)

    def test_a_group_can_be_given_another_number(self) -> None:
        self.make_chain("ed25519", "ed25519", "ed25519")
        options, moved = "-groups X25519HQC1v51", "group.X25519HQC1v51 = 0xFE42"
        self.assertIn(bytes.fromhex("fe4208e1"), bytes_shown(self.connect(options, options, moved)))
        self.assertRegex(self.connect(options, options, moved, ""), "(?s)^failed: .*handshake failure")

    @unittest.skipIf(VERSION < (3, 2), "this OpenSSL takes no signature schemes from a provider")
    def test_snova_authenticates_both_sides(self) -> None:
        sets = [name for name in SNOVA if name in BUILT]
        for name in sets:
            with self.subTest(name):
                self.make_chain(sets[-1], sets[0], name)
                server = "-groups X25519HQC1v51 -Verify 2 -verify_return_error -CAfile root.crt -auth_level 2"
                client = "-groups X25519HQC1v51 -cert leaf.crt -key leaf.key -cert_chain middle.crt -auth_level 2"
                log = self.connect(server, client)
                self.assertIn("Verification: OK", log)
                scheme = 0xFF81 + 2 * (SNOVA.index(name) + 1)
                verifies = re.findall(r"CertificateVerify\n    0f(?: \w\w){3} (\w\w) (\w\w)", log)
                self.assertEqual([int(high + low, 16) for high, low in verifies], [scheme, scheme])

    @unittest.skipIf(VERSION < (3, 2), "this OpenSSL takes no signature schemes from a provider")
    def test_a_scheme_can_be_given_another_number(self) -> None:
        self.make_chain("snova-i-k", "snova-i-k", "snova-i-k")
        log = self.connect("", "-sigalgs snova1k", "sigalg.snova-i-k = 0xFE99")
        self.assertRegex(log, r"CertificateVerify\n    0f( \w\w){3} fe 99")

    @unittest.skipUnless(NGINX, "nginx was not found")
    def test_nginx_and_curl(self) -> None:
        for key in ("ed25519", "snova-i-k") if VERSION >= (3, 2) else ("ed25519",):
            tools = ("--nginx", str(NGINX), "--openssl", OPENSSL, "--key", key)
            done = subprocess.run(
                [sys.executable, DEMO, MODULE, key, *tools], capture_output=True, text=True, timeout=120, check=False
            )
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
            self.assertRegex(done.stdout, "nginx says: TLSv1.3 with the group (0xfec1|X25519HQC1v51)")


if __name__ == "__main__":
    unittest.main()
