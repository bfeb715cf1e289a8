class InvalidSignature(Exception):
    """The signature is not valid for this key, message and context."""


class UnsupportedAlgorithm(ValueError):
    """This build has no algorithm of that name."""


class AlreadyFinalized(Exception):
    """A signer or verifier serves one message."""


class AttackedAlgorithmWarning(UserWarning):
    """A key was made or loaded for an algorithm with a known attack."""
