"""Key files pass between Python and the command."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import pqc

COMMAND = os.environ.get("PQC_COMMAND")
RELEASED = Path(__file__).resolve().parents[1] / "command" / "format_1"


class Files(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.key = pqc.SecretKey.generate("snova-i-k")

    def command(self, arguments: str) -> str:
        if not COMMAND:
            self.skipTest("the command was not built")
        return subprocess.check_output([COMMAND, *arguments.split()], cwd=self.folder, text=True)

    def test_released_files_are_read_and_written_unchanged(self) -> None:
        for name in ("hqc", "snova", "perk"):
            secret, public = RELEASED / f"{name}.key", RELEASED / f"{name}.pub"
            key = pqc.SecretKey.load(secret)
            self.assertEqual(key.public_key(), pqc.PublicKey.load(str(public)))
            self.assertEqual((key.to_text(), key.public_key().to_text()), (secret.read_text(), public.read_text()))

    def test_text_reads_however_it_was_saved(self) -> None:
        text = self.key.to_text()
        for saved in (text.replace("\n", "\r\n"), text.encode("utf-16"), text.encode("utf-8-sig"), "Voilà:\n> " + text):
            self.assertEqual(pqc.SecretKey.from_text(saved), self.key)

    def test_the_command_uses_our_files(self) -> None:
        self.key.save(self.folder / "a.key", passphrase=" open sésame\n")
        self.key.public_key().save(self.folder / "a.pub")
        (self.folder / "words").write_text("open sésame", "utf-8")
        self.command("sign -k a.key --passphrase-file words --context boot words")
        self.command("verify -p a.pub --context boot words")
        self.command("convert --to raw words.sig -o bare")
        with (self.folder / "words").open("rb") as file:
            self.key.public_key().verify((self.folder / "bare").read_bytes(), file, context=b"boot")
        self.assertIn(self.key.public_key().fingerprint(), self.command("inspect a.pub"))

    def test_we_use_the_commands_files(self) -> None:
        (self.folder / "words").write_text("open\r\n")
        self.command("keygen x25519-hqc-1-v5.1 -o b --passphrase-file words --passphrase-memory 8")
        secret = self.folder / "b.key"
        self.assertEqual(
            pqc.SecretKey.load(secret, passphrase=b"open").public_key(), pqc.PublicKey.load(self.folder / "b.pub")
        )
        with self.assertRaisesRegex(ValueError, "wrong passphrase for .*b.key"):
            pqc.SecretKey.load(secret, passphrase="shut")
        with self.assertRaisesRegex(TypeError, "none was given"):
            pqc.SecretKey.load(secret)

    def test_a_secret_file_is_private_and_never_replaced(self) -> None:
        path = self.folder / "a.key"
        with self.assertRaisesRegex(ValueError, "the passphrase is empty"):
            self.key.save(path, passphrase="")
        self.key.save(path)
        self.assertEqual(path.stat().st_mode & 0o777, 0o600)
        self.assertRaises(FileExistsError, pqc.SecretKey.generate("snova-i-k").save, path)
        self.assertRaises(FileExistsError, self.key.public_key().save, path)
        self.assertEqual(pqc.SecretKey.load(path), self.key)

    def test_a_bad_file_is_refused_with_its_cause(self) -> None:
        text = self.key.to_text()
        for bad, cause in (
            ("", "is empty"),
            (text[:-40], "is truncated"),
            (text.replace("snova-i-k", "snova-i-b"), "checksum does not match"),
            (self.key.public_key().to_text(), "holds a public key, but a secret key is needed"),
            (bytes(self.key), "bare bytes need from_bytes"),
            (text + " " * 4_000_000, "too large"),
        ):
            with self.subTest(cause), self.assertRaisesRegex(ValueError, cause):
                pqc.SecretKey.from_text(bad)
        self.assertRaisesRegex(ValueError, "'/dev/zero' is too large", pqc.PublicKey.load, "/dev/zero")
        self.assertRaisesRegex(TypeError, "has none", pqc.SecretKey.from_text, text, passphrase="open")


if __name__ == "__main__":
    unittest.main()
