from __future__ import annotations

import difflib
import enum
import warnings
from dataclasses import dataclass

from . import _core
from ._errors import AttackedAlgorithmWarning, UnsupportedAlgorithm


class Standing(enum.Enum):
    """How far an algorithm can be trusted."""

    SELECTED = "selected by NIST"
    CANDIDATE = "NIST candidate"
    SUPERSEDED = "superseded"
    DROPPED = "dropped by NIST"
    ATTACKED = "attacked"


@dataclass(frozen=True)
class Algorithm:
    """An algorithm and its sizes. Those of the other kind's values are zero."""

    name: str
    standing: Standing
    is_kem: bool
    is_hybrid: bool
    seed_bytes: int
    public_key_bytes: int
    secret_key_bytes: int
    ciphertext_bytes: int
    shared_secret_bytes: int
    signature_bytes: int

    @property
    def is_signature(self) -> bool:
        return not self.is_kem


BY_NAME = {row[0]: Algorithm(row[0], Standing(row[1]), *row[2:]) for row in _core.algorithms()}
_UNBROKEN = {name for name, algorithm in BY_NAME.items() if algorithm.standing is not Standing.ATTACKED}
_LONGEST_NAME = 80


def algorithms() -> list[Algorithm]:
    """Every algorithm of this build."""
    return list(BY_NAME.values())


def admit(name: str, stacklevel: int = 3) -> None:
    """Refuses an unknown name, and warns the user's line of an attacked one."""
    if name in _UNBROKEN:
        return
    if not isinstance(name, str):
        raise TypeError(f"an algorithm's name is a str, not {type(name).__name__}")
    if name not in BY_NAME:
        shown = name[:_LONGEST_NAME]
        near = difflib.get_close_matches(shown.lower().replace("_", "-"), _UNBROKEN, n=1)
        raise UnsupportedAlgorithm(
            f"this build has no algorithm {shown!r}{f'; did you mean {near[0]!r}?' if near else '.'} "
            "pqc.algorithms() lists what it has, and installing with PQC_ALGORITHMS='*' adds the older ones."
        )
    warnings.warn(f"{name} is attacked: protect nothing with it", AttackedAlgorithmWarning, stacklevel)
