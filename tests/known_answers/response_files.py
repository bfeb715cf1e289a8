"""Writes the known-answer files through an interface that Python can call, and checks their digests."""

import ctypes
import hashlib
import os
import unittest
from collections.abc import Callable

HELPER = ctypes.CDLL(os.environ["PQC_KNOWN_ANSWERS"])
HELPER.known_title.restype = HELPER.known_digest.restype = ctypes.c_char_p
HELPER.known_seed.argtypes = (ctypes.c_size_t, ctypes.c_char_p, ctypes.c_char_p)
HELPER.known_draw.argtypes = (ctypes.c_size_t, ctypes.c_char_p, ctypes.c_size_t)
BUILT = os.environ["PQC_BUILT"].split(",")
WHOLE = os.environ["PQC_WHOLE_FILES"].split(",")
SEEDS, COINS = 0, 1

# Takes an algorithm's name and a message, which is empty for a key exchange. Gives the two keys, and then the
# ciphertext and secret or the signature. It draws from COINS, and itself decapsulates or verifies.
Record = Callable[[str, bytes], tuple[bytes, ...]]


def draw(size: int) -> bytes:
    out = ctypes.create_string_buffer(size)
    HELPER.known_draw(SEEDS, out, size)
    return out.raw


def response_file(name: str, record: Record, records: int) -> str:
    HELPER.known_seed(SEEDS, name.encode(), bytes(range(48)))
    parts = []
    for count in range(records):
        seed = draw(48)
        message = b"" if "hqc" in name else draw(33 * (count + 1))
        HELPER.known_seed(COINS, name.encode(), seed)
        public_key, secret_key, *outputs = record(name, message)
        fields: dict[str, int | bytes] = {"count": count, "seed": seed}
        if message:
            signed = outputs[0] + message
            fields |= {"mlen": len(message), "msg": message, "pk": public_key, "sk": secret_key}
            fields |= {"smlen": len(signed), "sm": signed}
        else:
            fields |= {"pk": public_key, "sk": secret_key, "ct": outputs[0], "ss": outputs[1]}
        texts = {label: value if isinstance(value, int) else value.hex().upper() for label, value in fields.items()}
        parts.append("".join(f"{label} = {text}\n" for label, text in texts.items()))
    title = HELPER.known_title(name.encode())
    return "\n".join([f"# {title.decode()}\n", *parts, ""] if title else parts)


def check_every_algorithm(case: unittest.TestCase, record: Record) -> None:
    for name in BUILT:
        with case.subTest(name):
            text = response_file(name, record, 100 if name in WHOLE else 1)
            expected = HELPER.known_digest(name.encode(), name in WHOLE).decode()
            case.assertEqual(hashlib.sha256(text.encode()).hexdigest(), expected)
