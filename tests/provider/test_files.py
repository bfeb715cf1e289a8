"""Keys, requests and certificates through the openssl command, and the identifiers in them."""

import re
import unittest
from pathlib import Path

from openssl_case import BUILT, SNOVA, VERSION, OpensslCase

HQC = [name for name in ("hqc-1-v5.1", "hqc-3-v5.1", "hqc-5-v5.1") if name in BUILT]
BOUNCY_CASTLE = "oid.hqc-1-v5.1 = 1.3.6.1.4.1.22554.5.9.1"
# What comes before the key in the files that Bouncy Castle 1.87 writes.
BOUNCY_CASTLE_PUBLIC = bytes.fromhex("308208d5300d060b2b0601040181b01a050901038208c200")
BOUNCY_CASTLE_SECRET = bytes.fromhex("3036020100300d060b2b0601040181b01a05090104220420")
SEED = bytes(range(32))


def der(tag: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    width = 0 if len(body) < 128 else 1 if len(body) < 256 else 2
    return (
        bytes([tag, 0x80 + width if width else len(body)]) + (len(body).to_bytes(width, "big") if width else b"") + body
    )


def snova_algorithm(number: int, *parameters: bytes) -> bytes:
    return der(0x30, der(6, bytes([0x2B, 0xCE, 0x0F, 10, number, 3])), *parameters)


def snova_secret(content: bytes, number: int = 1) -> bytes:
    return der(0x30, der(2, b"\0"), snova_algorithm(number), der(4, content))


class Files(OpensslCase):
    def parts_of(self, file: str) -> tuple[bytes, bytes]:
        _, secret, public = re.split(r"priv:|pub:", self.openssl(f"pkey -in {file} -noout -text").decode())
        return bytes.fromhex(secret.replace(":", "")), bytes.fromhex(public.replace(":", ""))

    def test_every_key_passes_through_each_form(self) -> None:
        for name in HQC + [name for name in SNOVA if name in BUILT]:
            with self.subTest(name):
                self.openssl(f"genpkey -algorithm {name} -out key")
                self.openssl("pkey -in key -check -noout")
                self.openssl("pkey -in key -outform DER -out key.der")
                self.openssl("pkey -in key.der -inform DER -aes256 -passout pass:open -out locked")
                self.assertIn("BEGIN ENCRYPTED PRIVATE KEY", Path("locked").read_text())
                self.assertEqual(self.openssl("pkey -in locked -passin pass:open"), Path("key").read_bytes())
                self.openssl("pkey -in key -pubout -outform DER -out public.der")
                self.assertIn(
                    f"{name} Public-Key",
                    self.openssl("pkey -pubin -in public.der -inform DER -pubcheck -text").decode(),
                )

    def test_encryption_works_as_for_any_key(self) -> None:
        self.openssl("genpkey -algorithm hqc-1-v5.1 -aes-128-cbc -pass pass:open -out first")
        self.refused("pkey -in first -passin pass:wrong", "Could not")
        self.openssl("pkcs8 -topk8 -scrypt -in first -passin pass:open -passout pass:other -out second")
        self.assertEqual(
            self.openssl("pkey -in second -passin pass:other"), self.openssl("pkey -in first -passin pass:open")
        )

    def test_snova_has_its_identifiers_and_layout(self) -> None:
        for number, name in enumerate(SNOVA, 1):
            if name not in BUILT:
                continue
            self.openssl(f"genpkey -algorithm snova{'135'[(number - 1) // 3]}{name[-1]} -out key")
            secret, public = self.parts_of("key")
            self.assertEqual(self.openssl("pkey -in key -outform DER"), snova_secret(der(4, secret, public), number))
            expected = der(0x30, snova_algorithm(number), der(3, b"\0", public))
            self.assertEqual(self.openssl("pkey -in key -pubout -outform DER"), expected)
            Path("short").write_bytes(snova_secret(der(4, secret), number))
            self.assertEqual(self.openssl("pkey -in short -inform DER"), Path("key").read_bytes())

    def test_malformed_keys_are_refused(self) -> None:
        self.openssl("genpkey -algorithm snova-i-k -out key")
        secret, public = self.parts_of("key")
        for content, option, fault in (
            (snova_secret(der(4, secret, public[::-1])), "", "another public key"),
            (snova_secret(der(4, secret[:-1])), "", "short"),
            (snova_secret(der(4, secret) + b"\0"), "", "a byte after the key"),
            (snova_secret(der(4, bytes(96))), "", "blank"),
            (der(0x30, snova_algorithm(1), der(3, b"\0", public, b"\0")), "-pubin", "long"),
            (der(0x30, snova_algorithm(1), der(3, b"\1", public)), "-pubin", "unused bits"),
            (der(0x30, snova_algorithm(1, der(5)), der(3, b"\0", public)), "-pubin", "parameters"),
        ):
            with self.subTest(fault):
                Path("bad").write_bytes(content)
                self.refused(f"pkey {option} -in bad -inform DER", "Could not")

    def test_hqc_has_its_identifiers(self) -> None:
        for name in HQC:
            self.openssl(f"genpkey -algorithm {name} -pkeyopt hexseed:{SEED.hex()} -outform DER -out key")
            self.assertTrue(Path("key").read_bytes().endswith(der(4, der(4, SEED))))
            oid = f"2.25.11277844954353592053821745162990486751.1.{name[4]}"
            self.openssl(f"asn1parse -genstr OID:{oid} -noout -out oid")
            self.assertIn(der(0x30, Path("oid").read_bytes()), Path("key").read_bytes())

    def test_bouncy_castles_identifiers_give_its_files(self) -> None:
        Path("theirs").write_bytes(BOUNCY_CASTLE_SECRET + SEED)
        self.refused("pkey -in theirs -inform DER", "Could not")
        ours = self.openssl(f"genpkey -algorithm hqc-1-v5.1 -pkeyopt hexseed:{SEED.hex()} -outform DER", BOUNCY_CASTLE)
        self.assertEqual(ours, BOUNCY_CASTLE_SECRET + SEED)
        public = self.openssl("pkey -in theirs -inform DER -pubout -outform DER", BOUNCY_CASTLE)
        self.assertEqual(public[:-2241], BOUNCY_CASTLE_PUBLIC)

    def test_bad_identifiers_stop_the_provider(self) -> None:
        for setting, cause in (
            ("group.X25519HQC1v51 = 65536", "group.X25519HQC1v51 must be a number"),
            ("group.hqc1 = FEC1", "must be a number"),
            ("sigalg.snova-i-k = 0", "must be a number"),
            ("group.X25519HQC1v51 = 65077", "X25519HQC1v51 and x25519_hqc1 have the same identifier"),
            ("oid.snova-i-k = 1.3.9999.10.2.3", "same identifier"),
            ("oid.snova-i-k = 1..2", "must be an OID"),
            ("oid.snova-i-k = 1" + ".2" * 25, "at most 49"),
            ("oid.hqc-1-v5.1 = 1.3.101.112", "already stands for ED25519"),
        ):
            with self.subTest(setting):
                self.refused("genpkey -algorithm snova-i-k", cause, setting)
                self.assertIn(cause, self.openssl("list -providers", setting).decode())
                self.openssl("genpkey -algorithm ed25519", setting)

    def test_keys_come_from_the_configured_generator(self) -> None:
        broken = "random = random\n[random]\nrandom = no-such-generator"
        self.refused("genpkey -algorithm hqc-1-v5.1", "the random generator failed", start=broken)

    def test_a_chain_verifies(self) -> None:
        sets = [name for name in SNOVA if name in BUILT]
        self.make_chain(sets[-1], sets[len(sets) // 2], sets[0])
        self.openssl("req -in leaf.csr -verify -noout")
        self.assertEqual(self.openssl("verify -CAfile root.crt -untrusted middle.crt leaf.crt"), b"leaf.crt: OK\n")
        self.assertIn(f"Public Key Algorithm: {sets[0]}", self.openssl("x509 -in leaf.crt -noout -text").decode())
        forged = bytearray(self.openssl("x509 -in leaf.crt -outform DER"))
        forged[-20] ^= 1
        Path("forged").write_bytes(forged)
        self.refused("verify -CAfile root.crt -untrusted middle.crt forged", "certificate signature failure")

    def test_files_are_signed(self) -> None:
        self.openssl("genpkey -algorithm snova-i-k -out key")
        self.openssl("pkey -in key -pubout -out public")
        Path("file").write_bytes(bytes(1_000_000))
        check = "pkeyutl -verify -rawin -pubin -inkey public -in file -sigfile signature"
        self.openssl("dgst -sign key -out signature file")
        self.openssl(check)
        self.openssl("pkeyutl -sign -rawin -inkey key -in file -out signature")
        self.openssl("dgst -verify public -signature signature file")
        self.refused("dgst -verify public -signature signature key", "Verification failure")
        self.refused("dgst -sha256 -sign key file", "name no digest")
        self.openssl("pkeyutl -sign -rawin -inkey key -in file -out signature -pkeyopt context-string:boot")
        self.openssl(f"{check} -pkeyopt context-string:boot")
        self.refused(check, "Verification Failure")

    @unittest.skipIf(VERSION < (3, 5), "this pkeyutl cannot encapsulate")
    def test_pkeyutl_exchanges_a_secret(self) -> None:
        for name in HQC:
            self.openssl(f"genpkey -algorithm {name} -out key -outpubkey public")
            self.openssl("pkeyutl -encap -pubin -inkey public -out ciphertext -secret sent")
            self.openssl("pkeyutl -decap -inkey key -in ciphertext -secret received")
            self.assertEqual(len(Path("sent").read_bytes()), 32)
            self.assertEqual(Path("received").read_bytes(), Path("sent").read_bytes())


if __name__ == "__main__":
    unittest.main()
