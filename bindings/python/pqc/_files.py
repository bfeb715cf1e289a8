"""Reading and creating key files. Their text is the command's, and so is the code that parses it."""

from __future__ import annotations

import os
from typing import TypeAlias

from . import _core
from ._algorithms import admit
from ._pieces import Buffer

FileName: TypeAlias = str | os.PathLike[str]


def encoded(text: str | Buffer) -> Buffer:
    return text.encode(errors="surrogatepass") if isinstance(text, str) else text


def parse(text: str | Buffer, secret: bool, name: str = "the text") -> _core.KeyFile:
    file = _core.KeyFile(encoded(text), secret, name)
    admit(file.algorithm(), stacklevel=4)
    return file


def read(path: FileName) -> tuple[bytes, str]:
    """Enough of a file to parse or to refuse it, and its name for messages."""
    with open(os.fspath(path), "rb") as file:
        return file.read(_core.TEXT_LIMIT + 1), repr(os.fspath(path))


def create(path: FileName, text: bytes, mode: int) -> None:
    """Never replaces a file, which may be the only copy of another key."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
    try:
        with open(descriptor, "wb") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
    except BaseException:
        os.unlink(path)
        raise
