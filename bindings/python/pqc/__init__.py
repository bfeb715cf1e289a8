"""Post-quantum cryptography: the HQC key exchange and the SNOVA and PERK signatures.

>>> secret = SecretKey.generate("x25519-hqc-1-v5.1")
>>> shared, ciphertext = secret.public_key().encapsulate()
>>> secret.decapsulate(ciphertext) == shared
True
"""

from . import _core
from ._algorithms import Algorithm, Standing, algorithms
from ._errors import AlreadyFinalized, AttackedAlgorithmWarning, InvalidSignature, UnsupportedAlgorithm
from ._keys import PublicKey, SecretKey
from ._pieces import Signer, Verifier

__version__ = _core.VERSION
__all__ = [
    "Algorithm",
    "AlreadyFinalized",
    "AttackedAlgorithmWarning",
    "InvalidSignature",
    "PublicKey",
    "SecretKey",
    "Signer",
    "Standing",
    "UnsupportedAlgorithm",
    "Verifier",
    "algorithms",
]

# So that tracebacks and help() show the names that users import.
for _name in __all__:
    globals()[_name].__module__ = __name__
