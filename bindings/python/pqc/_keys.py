from __future__ import annotations

from typing import NoReturn, final

from . import _core, _files
from ._algorithms import BY_NAME, Algorithm, admit
from ._errors import InvalidSignature
from ._files import FileName
from ._pieces import NOT_VALID, Buffer, Message, Signer, Verifier, pieces_of


@final
class PublicKey:
    """Encapsulates secrets, or verifies signatures. `bytes(key)` gives its bare bytes."""

    __slots__ = ("_key",)

    def __init__(self, key: _core.PublicKey) -> None:
        if not isinstance(key, _core.PublicKey):
            raise TypeError("a PublicKey comes from its from_bytes, from_text or load, or from a SecretKey")
        self._key = key

    @classmethod
    def from_bytes(cls, name: str, data: Buffer) -> PublicKey:
        admit(name)
        return cls(_core.PublicKey.from_bytes(name, data))

    @classmethod
    def from_text(cls, text: str | Buffer) -> PublicKey:
        """Reads the content of a key file, which names its algorithm."""
        return cls(_files.parse(text, False).public_key())

    @classmethod
    def load(cls, path: FileName) -> PublicKey:
        """Reads a key file, such as the command's alice.pub."""
        text, name = _files.read(path)
        return cls(_files.parse(text, False, name).public_key())

    def to_text(self) -> str:
        return _core.public_text(self._key).decode()

    def save(self, path: FileName) -> None:
        """Writes a new key file. Raises FileExistsError rather than replace one."""
        _files.create(path, _core.public_text(self._key), 0o666)

    @property
    def algorithm(self) -> Algorithm:
        return BY_NAME[self._key.name()]

    def fingerprint(self) -> str:
        """The 64 hexadecimal digits that the command shows for this key."""
        return _core.fingerprint(self._key)

    def encapsulate(self) -> tuple[bytes, bytes]:
        """Returns a new shared secret, and the ciphertext that gives it to the key's owner."""
        return self._key.encapsulate()

    def verify(self, signature: Buffer, data: Message, *, context: Buffer | None = None) -> None:
        """Raises InvalidSignature unless it is valid. `data` is a buffer, a binary file or an iterable of buffers."""
        if _core.is_buffer(data):
            if not self._key.verify(signature, data, context):
                raise InvalidSignature(NOT_VALID)
            return
        verifier = self.verifier(signature, context=context)
        for piece in pieces_of(data):
            verifier.update(piece)
        verifier.finalize()

    def verifier(self, signature: Buffer, *, context: Buffer | None = None) -> Verifier:
        return Verifier(_core.Verifier(self._key, signature, context))

    def __bytes__(self) -> bytes:
        return self._key.to_bytes()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, PublicKey):
            return NotImplemented
        return self.algorithm is other.algorithm and bytes(self) == bytes(other)

    def __hash__(self) -> int:
        return hash(bytes(self))

    def __reduce__(self) -> tuple[object, tuple[str, bytes]]:
        return PublicKey.from_bytes, (self.algorithm.name, bytes(self))

    def __repr__(self) -> str:
        return f"<pqc.PublicKey {self.algorithm.name} {self.fingerprint()[:16]}>"


@final
class SecretKey:
    """Decapsulates, or signs. Its memory is wiped when it is freed; the copy that `bytes(key)` makes is not."""

    __slots__ = ("_key",)

    def __init__(self, key: _core.SecretKey) -> None:
        if not isinstance(key, _core.SecretKey):
            raise TypeError("a SecretKey comes from its generate, from_seed, from_bytes, from_text or load")
        self._key = key

    @classmethod
    def generate(cls, name: str) -> SecretKey:
        admit(name)
        return cls(_core.SecretKey.generate(name))

    @classmethod
    def from_seed(cls, name: str, seed: Buffer) -> SecretKey:
        """The same seed always gives the same key, so it must be as secret and as random."""
        admit(name)
        return cls(_core.SecretKey.from_seed(name, seed))

    @classmethod
    def from_bytes(cls, name: str, data: Buffer) -> SecretKey:
        admit(name)
        return cls(_core.SecretKey.from_bytes(name, data))

    @classmethod
    def from_text(cls, text: str | Buffer, *, passphrase: str | Buffer | None = None) -> SecretKey:
        """Reads the content of a key file, which names its algorithm."""
        return cls._unlock(_files.parse(text, True), passphrase)

    @classmethod
    def load(cls, path: FileName, *, passphrase: str | Buffer | None = None) -> SecretKey:
        """Reads a key file, such as the command's alice.key."""
        text, name = _files.read(path)
        return cls._unlock(_files.parse(text, True, name), passphrase)

    @classmethod
    def _unlock(cls, file: _core.KeyFile, passphrase: str | Buffer | None) -> SecretKey:
        if passphrase is None:
            if file.is_protected():
                raise TypeError("this key has a passphrase, and none was given")
            return cls(file.secret_key(None))
        if not file.is_protected():
            raise TypeError("a passphrase was given, but this key has none")
        return cls(file.secret_key(_files.encoded(passphrase)))

    def to_text(self, *, passphrase: str | Buffer | None = None) -> str:
        return self._text(passphrase).decode()

    def save(self, path: FileName, *, passphrase: str | Buffer | None = None) -> None:
        """Writes a new key file that only its owner can read. Raises FileExistsError rather than replace one."""
        _files.create(path, self._text(passphrase), 0o600)

    def _text(self, passphrase: str | Buffer | None) -> bytes:
        return _core.secret_text(self._key, None if passphrase is None else _files.encoded(passphrase))

    @property
    def algorithm(self) -> Algorithm:
        return self.public_key().algorithm

    def public_key(self) -> PublicKey:
        return PublicKey(self._key.public_key())

    def decapsulate(self, ciphertext: Buffer) -> bytes:
        """Returns the shared secret. A bad ciphertext of the right length gives one that the sender does not share."""
        return self._key.decapsulate(ciphertext)

    def sign(self, data: Message, *, context: Buffer | None = None) -> bytes:
        """`data` is a buffer, a binary file or an iterable of buffers. An empty context differs from none."""
        if _core.is_buffer(data):
            return self._key.sign(data, context)
        signer = self.signer(context=context)
        for piece in pieces_of(data):
            signer.update(piece)
        return signer.finalize()

    def signer(self, *, context: Buffer | None = None) -> Signer:
        return Signer(_core.Signer(self._key, context))

    def __bytes__(self) -> bytes:
        return self._key.to_bytes()

    def __eq__(self, other: object) -> bool:
        return self._key.equals(other._key) if isinstance(other, SecretKey) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.public_key())

    def __copy__(self) -> SecretKey:
        return self

    def __deepcopy__(self, memo: object) -> SecretKey:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a SecretKey is not pickled, lest it be stored by accident; use to_text() or bytes()")

    def __repr__(self) -> str:
        return f"<pqc.SecretKey {self.algorithm.name}>"
