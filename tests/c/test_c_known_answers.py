"""The shared library, loaded as another language would, writes the known-answer files."""

import ctypes
import os
import unittest

from response_files import COINS, HELPER, check_every_algorithm

LIBRARY = ctypes.CDLL(os.environ["PQC_LIBRARY"])
LIBRARY.pqc_algorithm_named.restype = ctypes.c_void_p
GENERATOR = (ctypes.c_void_p * 2)(ctypes.cast(HELPER.known_draw, ctypes.c_void_p), COINS)


class KnownAnswers(unittest.TestCase):
    def record(self, name: str, message: bytes) -> tuple[bytes, ...]:
        algorithm = ctypes.c_void_p(LIBRARY.pqc_algorithm_named(name.encode()))

        def room(value: str) -> ctypes.Array[ctypes.c_char]:
            return ctypes.create_string_buffer(getattr(LIBRARY, f"pqc_{value}_bytes")(algorithm))

        def call(operation: str, *buffers: bytes | ctypes.Array[ctypes.c_char], draws: bool = False) -> None:
            arguments = [part for buffer in buffers for part in (buffer, ctypes.c_size_t(len(buffer)))]
            self.assertEqual(getattr(LIBRARY, f"pqc_{operation}")(algorithm, *arguments, *[GENERATOR] * draws), 0)

        public_key, secret_key = room("public_key"), room("secret_key")
        call("keygen", public_key, secret_key, draws=True)
        if message:
            signature = room("signature")
            call("sign", signature, secret_key, message, draws=True)
            call("verify", public_key, message, signature)
            return public_key.raw, secret_key.raw, signature.raw
        ciphertext, sent, received = room("ciphertext"), room("shared_secret"), room("shared_secret")
        call("encaps", ciphertext, sent, public_key, draws=True)
        call("decaps", received, secret_key, ciphertext)
        self.assertEqual(received.raw, sent.raw)
        return public_key.raw, secret_key.raw, ciphertext.raw, sent.raw

    def test_every_algorithm(self) -> None:
        check_every_algorithm(self, self.record)


if __name__ == "__main__":
    unittest.main()
