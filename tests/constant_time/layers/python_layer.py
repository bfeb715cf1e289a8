"""Under valgrind, no branch or address in the Python package depends on a secret key or a shared secret."""

import ctypes
import sys

import pqc

MARKS = ctypes.CDLL(sys.argv[1])
MARKS.leak_is_caught.restype = ctypes.c_bool


def marked_key(name: str) -> pqc.SecretKey:
    stored = bytes(pqc.SecretKey.generate(name))
    MARKS.mark_secret(stored, ctypes.c_size_t(len(stored)))
    return pqc.SecretKey.from_bytes(name, stored)


def main() -> None:
    before = MARKS.reports()
    bob, alice = marked_key("hqc-1-v5.1"), marked_key("snova-i-k")
    shared = bob.decapsulate(bob.public_key().encapsulate()[1])
    alice.public_key().verify(alice.sign(b"pay"), b"pay")
    alice.public_key().verify(alice.sign([b"p", b"ay"]), b"pay")
    again = pqc.SecretKey.from_seed("hqc-1-v5.1", bytes(bob))
    if MARKS.reports() != before or again.public_key() != bob.public_key():
        sys.exit("a branch or an address depends on a secret")
    if not MARKS.leak_is_caught(shared):
        sys.exit("the deliberate leak was missed")


if __name__ == "__main__":
    main()
