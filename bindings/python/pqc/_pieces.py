"""Messages that are read from a file, or arrive in pieces."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Protocol, TypeAlias, runtime_checkable

from . import _core
from ._errors import AlreadyFinalized, InvalidSignature

if TYPE_CHECKING:
    from typing_extensions import Buffer as Buffer
else:
    Buffer = bytes | bytearray | memoryview

_PIECE_BYTES = 1 << 18
NOT_VALID = "the signature is not valid for this key, message and context"


@runtime_checkable
class Readable(Protocol):
    def read(self, size: int, /) -> Buffer: ...


Message: TypeAlias = Buffer | Readable | Iterable[Buffer]


def pieces_of(data: Message) -> Iterator[Buffer]:
    if isinstance(data, Readable):
        while True:
            piece = data.read(_PIECE_BYTES)
            # Neither text nor a stream with nothing ready may pass for the end of the file.
            if not _core.is_buffer(piece):
                raise TypeError(f"read() gave {type(piece).__name__}: the file must be blocking, and opened with 'rb'")
            if not memoryview(piece).nbytes:
                return
            yield piece
    elif isinstance(data, Iterable) and not isinstance(data, str):
        yield from data
    else:
        raise TypeError(f"a message is a buffer, a binary file or an iterable of buffers, not {type(data).__name__}")


class Signer:
    """Signs one message that arrives in pieces. `SecretKey.signer` makes one."""

    __slots__ = ("_stream",)

    def __init__(self, stream: _core.Signer) -> None:
        self._stream: _core.Signer | None = stream

    def _open(self) -> _core.Signer:
        if (stream := self._stream) is None:
            raise AlreadyFinalized("this signer has made its signature")
        return stream

    def update(self, data: Buffer) -> None:
        self._open().update(data)

    def finalize(self) -> bytes:
        """Returns the signature."""
        stream, self._stream = self._open(), None
        return stream.finish()


class Verifier:
    """Verifies one message that arrives in pieces. `PublicKey.verifier` makes one."""

    __slots__ = ("_stream",)

    def __init__(self, stream: _core.Verifier) -> None:
        self._stream: _core.Verifier | None = stream

    def _open(self) -> _core.Verifier:
        if (stream := self._stream) is None:
            raise AlreadyFinalized("this verifier has given its verdict")
        return stream

    def update(self, data: Buffer) -> None:
        self._open().update(data)

    def finalize(self) -> None:
        """Raises InvalidSignature unless the signature is valid."""
        stream, self._stream = self._open(), None
        if not stream.finish():
            raise InvalidSignature(NOT_VALID)
