"""Makes Windows' standard streams and arguments behave as they do on the other systems."""

from __future__ import annotations

import errno
import io
import os
import stat
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer


class _Pipe(io.FileIO):
    def write(self, content: ReadableBuffer, /) -> int:
        try:
            return super().write(content)
        except OSError as error:
            # Windows calls it an invalid argument when the reader has left.
            if error.errno == errno.EINVAL:
                raise BrokenPipeError from error
            raise


def even_out() -> None:
    if stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode):
        pipe = _Pipe(sys.stdout.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(pipe), "utf-8")
    # NUL passes for a terminal, and iCare would wait on it for a key for ever.
    if sys.stdin.isatty() and not _is_console(sys.stdin.fileno()):
        sys.stdin = io.StringIO()
    # Tab completes a folder as 'My boards\', and that backslash escapes the closing quotation mark.
    last = sys.argv[-1]
    if last.endswith('"') and last.count('"') == 1:
        sys.argv[-1] = last[:-1]


def _is_console(descriptor: int) -> bool:
    if sys.platform != "win32":
        return True
    import ctypes
    import msvcrt

    handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
    return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
