"""The public interface writes the known-answer files. The system's generator is replaced by preloading."""

import unittest
import warnings

import pqc
from response_files import BUILT, check_every_algorithm


class KnownAnswers(unittest.TestCase):
    def record(self, name: str, message: bytes) -> tuple[bytes, ...]:
        secret = pqc.SecretKey.generate(name)
        keys = bytes(secret.public_key()), bytes(secret)
        public, secret = pqc.PublicKey.from_bytes(name, keys[0]), pqc.SecretKey.from_bytes(name, keys[1])
        if message:
            signature = secret.sign(message)
            public.verify(signature, message)
            return (*keys, signature)
        shared, ciphertext = public.encapsulate()
        self.assertEqual(secret.decapsulate(ciphertext), shared)
        return (*keys, ciphertext, shared)

    def test_every_algorithm(self) -> None:
        warnings.simplefilter("ignore", pqc.AttackedAlgorithmWarning)
        self.assertEqual([algorithm.name for algorithm in pqc.algorithms()], BUILT)
        check_every_algorithm(self, self.record)


if __name__ == "__main__":
    unittest.main()
