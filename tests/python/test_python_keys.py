"""Keys, messages and errors, as the manual describes them."""

import array
import copy
import doctest
import io
import mmap
import os
import pickle
import sys
import threading
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor

import pqc

HYBRID, SIGNATURE, ATTACKED = "x25519-hqc-1-v5.1", "snova-i-k", "snova-r1-25-8-16-3-ssk"


class Keys(unittest.TestCase):
    def setUp(self) -> None:
        self.bob, self.alice = pqc.SecretKey.generate(HYBRID), pqc.SecretKey.generate(SIGNATURE)
        self.verify = self.alice.public_key().verify

    def test_the_example_in_the_help(self) -> None:
        self.assertEqual(doctest.testmod(pqc), (0, 3))

    def test_each_algorithm_has_the_sizes_that_it_lists(self) -> None:
        warnings.simplefilter("ignore", pqc.AttackedAlgorithmWarning)
        for algorithm in pqc.algorithms():
            seed = bytes(range(algorithm.seed_bytes))
            key = pqc.SecretKey.from_seed(algorithm.name, seed)
            self.assertEqual(key, pqc.SecretKey.from_seed(algorithm.name, bytearray(seed)))
            self.assertIs(key.algorithm, algorithm)
            shared, ciphertext = key.public_key().encapsulate() if algorithm.is_kem else (b"", b"")
            signature = key.sign(b"") if algorithm.is_signature else b""
            made = {"secret_key": bytes(key), "public_key": bytes(key.public_key()), "signature": signature}
            for value, content in (made | {"shared_secret": shared, "ciphertext": ciphertext}).items():
                self.assertEqual(len(content), getattr(algorithm, f"{value}_bytes"))
        self.assertEqual((self.bob.algorithm.standing, self.bob.algorithm.is_hybrid), (pqc.Standing.SELECTED, True))

    def test_only_an_attacked_algorithm_warns_and_at_the_users_line(self) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            pqc.SecretKey.generate("perk-128-fast-3")
            key = pqc.SecretKey.generate(ATTACKED)
            pqc.SecretKey.from_text(key.to_text())
            pqc.PublicKey.from_bytes(ATTACKED, bytes(key.public_key()))
        self.assertEqual([(w.category, w.filename) for w in caught], [(pqc.AttackedAlgorithmWarning, __file__)] * 3)

    def test_a_message_is_any_buffer_a_file_or_pieces(self) -> None:
        message = bytes(range(256)) * 2000
        mapped = mmap.mmap(-1, len(message))
        mapped.write(message)
        spread = bytearray(2 * len(message))
        spread[::2] = message
        forms = (
            lambda: bytearray(message),
            lambda: array.array("I", message),
            lambda: memoryview(spread)[::2],
            lambda: mapped,
            lambda: io.BytesIO(message),
            lambda: [message[:1], b"", memoryview(message)[1:]],
            lambda: (message[at : at + 999] for at in range(0, len(message), 999)),
        )
        signature = self.alice.sign(message, context=b"boot")
        for form in forms:
            self.verify(signature, form(), context=b"boot")
            self.verify(self.alice.sign(form(), context=b"boot"), message, context=b"boot")
            with self.assertRaises(pqc.InvalidSignature):
                self.verify(signature, form())

    def test_what_is_no_message_is_not_signed_as_an_empty_one(self) -> None:
        reading, writing = os.pipe()
        os.set_blocking(reading, False)
        with open(reading, "rb", buffering=0) as waiting, open(writing, "wb"):
            for data in ("", "text", None, 5, [1, 2], io.StringIO(""), waiting):
                with self.subTest(data), self.assertRaises(TypeError):
                    self.alice.sign(data)

    def test_any_invalid_signature_raises_the_same(self) -> None:
        signature = self.alice.sign(b"pay")
        for wrong in (b"", signature[:-1], signature + b"\0", bytes(len(signature)), signature[::-1]):
            for data in (b"pay", [b"pay"]):
                with self.assertRaises(pqc.InvalidSignature):
                    self.verify(wrong, data)
        with self.assertRaises(pqc.InvalidSignature):
            self.verify(signature, b"pay", context=b"")

    def test_a_signer_serves_one_message_and_keeps_its_key(self) -> None:
        key = pqc.SecretKey.generate("perk-128-fast-3")
        signer, public = key.signer(), key.public_key()
        del key
        signer.update(b"pay")
        signature = bytearray(signer.finalize())
        verifier = public.verifier(signature)
        signature.clear()
        verifier.update(b"pay")
        verifier.finalize()
        for spent in (signer, verifier):
            self.assertRaises(pqc.AlreadyFinalized, spent.finalize)
            self.assertRaises(pqc.AlreadyFinalized, spent.update, b"")
        self.assertRaises(TypeError, copy.deepcopy, self.alice.signer())

    def test_errors_name_their_cause(self) -> None:
        secret, public = pqc.SecretKey, pqc.PublicKey
        for error, cause, call in (
            (pqc.UnsupportedAlgorithm, "did you mean 'snova-i-k'", lambda: secret.generate("SNOVA_I_K")),
            (pqc.UnsupportedAlgorithm, r"'\\x1bc'", lambda: secret.generate("\x1bc")),
            (TypeError, "is a str, not bytes", lambda: secret.generate(b"snova-i-k")),
            (TypeError, "comes from its generate", lambda: secret(SIGNATURE)),
            (ValueError, "a seed of snova-i-k has 48 bytes, not 32", lambda: secret.from_seed(SIGNATURE, bytes(32))),
            (ValueError, "has 376 bytes, not 0", lambda: public.from_bytes(SIGNATURE, b"")),
            (ValueError, "malformed or blank", lambda: secret.from_bytes(SIGNATURE, bytes(96))),
            (ValueError, "malformed or blank", lambda: public.from_bytes(HYBRID, bytes(2273)).encapsulate()),
            (ValueError, "has 4465 bytes, not 1", lambda: self.bob.decapsulate(b"x")),
            (ValueError, "longer than 255", lambda: self.alice.sign(b"", context=bytes(256))),
            (TypeError, "bytes-like", lambda: self.alice.sign(b"", context="boot")),
            (TypeError, "cannot sign", lambda: self.bob.sign(b"")),
            (TypeError, "cannot sign", lambda: self.bob.public_key().verifier(b"")),
            (TypeError, "cannot exchange", lambda: self.alice.decapsulate(b"x")),
        ):
            with self.subTest(cause), self.assertRaisesRegex(error, cause):
                call()

    def test_keys_compare_and_show_no_secret(self) -> None:
        self.assertEqual(repr(self.alice), "<pqc.SecretKey snova-i-k>")
        self.assertRaises(TypeError, pickle.dumps, self.alice)
        self.assertIs(copy.deepcopy(self.alice), self.alice)
        public = self.alice.public_key()
        self.assertEqual(len({public, pickle.loads(pickle.dumps(public)), self.bob.public_key()}), 2)
        self.assertNotEqual(self.alice, pqc.SecretKey.generate(SIGNATURE))
        self.assertNotEqual(self.bob, pqc.SecretKey.from_bytes("hqc-1-v5.1", bytes(self.bob)))

    def test_an_operation_lets_other_threads_run(self) -> None:
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)  # so that only a release passes the interpreter on
        public, signature = self.bob.public_key(), self.alice.sign(b"")
        ciphertext = public.encapsulate()[1]
        for operation in (
            lambda: pqc.SecretKey.generate(HYBRID),
            public.encapsulate,
            lambda: self.bob.decapsulate(ciphertext),
            lambda: self.alice.sign(b""),
            lambda: self.verify(signature, b""),
        ):
            go, ran = threading.Event(), []
            other = threading.Thread(target=lambda go=go, ran=ran: ran.append(go.wait()))
            other.start()
            go.set()
            self.assertTrue(any((operation(), ran)[1] for _ in range(200_000)))
            other.join()

    def test_threads_may_share_a_key_and_a_signer(self) -> None:
        signer, piece = self.alice.signer(), bytes(range(251)) * 40
        with ThreadPoolExecutor(8) as pool:
            list(pool.map(signer.update, [piece] * 200))
            sent = list(pool.map(lambda _: self.bob.public_key().encapsulate(), range(100)))
            received = list(pool.map(self.bob.decapsulate, [ciphertext for _, ciphertext in sent]))
        self.verify(signer.finalize(), piece * 200)
        self.assertEqual(received, [shared for shared, _ in sent])


if __name__ == "__main__":
    unittest.main()
