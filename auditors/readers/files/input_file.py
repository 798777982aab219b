"""A file, wherever it is kept, as a stream of bytes or of UTF-8."""

import codecs
import gzip
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any

from msgspec import Struct

from auditors.errors import InputError
from auditors.readers import limits
from auditors.readers.origin import Origin

ZIP, PARQUET, GZIP, _OLD_OFFICE = b"PK\x03\x04", b"PAR1", b"\x1f\x8b", b"\xd0\xcf\x11\xe0"
_BLOCK = 2**16


class InputFile(Struct, frozen=True):
    """A file that can be read from its start any number of times."""

    origin: Origin
    open: Callable[[], IO[bytes]]
    size: int  # as stored
    packing: float = 1  # stored bytes to each byte that is read

    def magic(self) -> bytes:
        """Its first bytes, which tell binary formats apart."""
        with self.open() as stream:
            return stream.read(4)

    def is_binary_table(self) -> bool:
        """Whether it is Parquet or an office document. Any other zip has been unpacked by now."""
        return self.magic() in (PARQUET, ZIP, _OLD_OFFICE)

    def head(self, size: int) -> bytes:
        """The start of its text."""
        with self.open_text() as stream:
            return stream.read(size)

    def open_text(self) -> IO[bytes]:
        """Its bytes without a byte-order mark and with UTF-16 recoded, so that they can be cut at line ends."""
        stream = self.open()
        encoding = json.detect_encoding(stream.read(4))
        stream.seek(len(codecs.BOM_UTF8) if encoding == "utf-8-sig" else 0)
        if encoding.startswith("utf-8"):
            return stream
        text = io.TextIOWrapper(stream, encoding, errors="replace", newline="")
        return io.BufferedReader(_Recoded(text))


class _Recoded(io.RawIOBase):
    """Text as a stream of UTF-8."""

    def __init__(self, text: IO[str]) -> None:
        self._text = text
        self._pending = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._pending = self._pending or self._text.read(_BLOCK).encode()
        size = min(len(buffer), len(self._pending))
        buffer[:size], self._pending = self._pending[:size], self._pending[size:]
        return size

    def close(self) -> None:
        self._text.close()
        super().close()


@contextmanager
def reading() -> Iterator[None]:
    """Turn the failures of a disk or an archive into an InputError."""
    try:
        yield
    except (zipfile.BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, UnicodeError):
        raise InputError("the file is damaged or cut short") from None
    except NotImplementedError:
        raise InputError("the archive is packed in a way that cannot be read; unpack it first") from None
    except FileNotFoundError:
        raise InputError("there is no such file or folder") from None
    except OSError as error:
        raise InputError(f"the file cannot be read ({error.strerror or 'it is damaged'})") from None


def read_whole(stream: IO[bytes], what: str, limit: int, advice: str = "") -> bytes:
    """All of a stream that must fit in memory."""
    whole = io.BytesIO()
    while block := stream.read(limits.MB):
        whole.write(block)
        if whole.tell() > limit:
            raise limits.too_large(what, limit, advice)
    return whole.getvalue()
