"""Runs the real ``icare`` as she would: in a pseudo-terminal, or with piped lines."""

import json
import os
import pty
import re
import select
import subprocess
import sys
import time
from pathlib import Path

ENTER, BACKSPACE, ESCAPE, CONTROL_C = "\r", "\x7f", "\x1b", "\x03"
CONTROL_D = "\x04"
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
_PATIENCE_SECONDS = 60
_WAITING = re.compile(
    "(Finding (topics|the site|your forums)|Reading the board|Searching|Indexing|Comparing|Copying"
    "|Making the timeline|Looking for dates|Sending|Syncing|Signing in|Saving|Exporting|Removing)"
    r"(, [^.]*)?\.( Backspace cancels\.)?"
)
_ICARE = sys.executable, "-P", "-m", "icare"


class Computer:
    """Her data folder, her config file and her sources, with no language model and no network."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.data: Path | None = folder / "her data"
        self.variables = {
            "HF_HOME": str(folder / "models"),
            "HF_HUB_CACHE": str(folder / "models"),
            "HF_HUB_OFFLINE": "1",
            "XDG_DATA_HOME": str(folder / "default"),
            "XDG_DOWNLOAD_DIR": str(folder / "Downloads"),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
            "TZ": "UTC",
            "DISPLAY": "",
            "WAYLAND_DISPLAY": "",
            "BROWSER": "true",
        }
        self.options = ["--set=topics.method=paper", "--set=speech.mode=screen-reader"]
        self.listeners: list[Listener] = []

    def write(self, *threads: object, name: str = "board.jsonl") -> Path:
        file = self.folder / name
        file.write_text("".join(json.dumps(thread) + "\n" for thread in threads))
        return file

    def install(self, name: str, script: str) -> Path:
        """Put a Python program on her PATH."""
        program = self.folder / "bin" / name
        program.parent.mkdir(exist_ok=True)
        program.write_text(f"#!{sys.executable}\n{script}\n")
        program.chmod(0o755)
        self.variables["PATH"] = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
        return program

    def command(self, *arguments: object) -> list[str]:
        data = ["--data", self.data] if self.data else []
        return list(map(str, [*_ICARE, *data, *self.options, *arguments]))

    def run(self, *arguments: object, typed: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(*arguments),
            input=typed,
            capture_output=True,
            encoding="utf-8",
            cwd=self.folder,
            env=os.environ | self.variables,
            timeout=2 * _PATIENCE_SECONDS,
            check=False,
        )

    def lines(self, *arguments: object, typed: str = "") -> list[str]:
        result = self.run(*arguments, typed=typed)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    def complaint(self, *arguments: object, status: int = 1) -> str:
        """Return the one sentence with which the command fails."""
        result = self.run(*arguments)
        assert (result.returncode, result.stdout) == (status, "")
        [sentence] = result.stderr.splitlines()
        assert "fault of its own" not in sentence
        return sentence

    def sign_in(self, address: str, user: str, password: str) -> None:
        """With a keyring from now on, so that it lasts from one run to the next."""
        from file_keyring import environment  # type: ignore[import-not-found]

        self.variables |= environment(self.folder / "keyring")
        self.options.append("--set=network.pause=0")
        self.lines("login", address, "--user", user, typed=f"{password}\n")

    def open(self, *arguments: object) -> "Listener":
        self.listeners.append(Listener(self.command(*arguments), os.environ | self.variables))
        return self.listeners[-1]


class Listener:
    def __init__(self, command: list[str], variables: dict[str, str]) -> None:
        self._terminal, programs_end = pty.openpty()
        self.process = subprocess.Popen(
            command,
            stdin=programs_end,
            stdout=programs_end,
            stderr=programs_end,
            env=variables,
            start_new_session=True,
        )
        os.close(programs_end)
        self.printed = b""
        self._read_up_to = 0

    def press(self, keys: str, lines: int = 1) -> str:
        """Return the next lines. Any more are met by the next key, and fail its test."""
        os.write(self._terminal, keys.encode())
        return self.hear(lines)

    def ask(self, keys: str) -> list[str]:
        """Return the whole answer, however long. Nothing may be open for typing after it."""
        return [self.press(keys), *self.hear_the_rest()]

    def tell(self, words: str) -> list[str]:
        """Type a command, and return its whole answer."""
        self.press(f":{words}{ENTER}")
        return self.ask("")

    def hear_the_rest(self) -> list[str]:
        self.press("\t", lines=0)
        return self.hear_until("Tab does nothing")[:-1]

    def hear(self, lines: int = 1) -> str:
        return "\n".join(self._line() for _ in range(lines))

    def hear_until(self, words: str) -> list[str]:
        heard = [self._line()]
        while words not in heard[-1]:
            heard.append(self._line())
        return heard

    def wait_for(self, echo: str) -> None:
        """Wait for more to be printed, and for all of it to end in an unfinished line."""
        while self._read() and not self.printed.endswith(echo.encode()):
            pass

    def rest(self) -> list[str]:
        """Wait for the program to end, and return what was not yet heard."""
        while self._read():
            pass
        self.process.wait(_PATIENCE_SECONDS)
        return self.printed[self._read_up_to :].decode().splitlines()

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._terminal)

    def _line(self) -> str:
        while (end := self.printed.find(b"\r\n", self._read_up_to)) < 0:
            assert self._read(), f"It ended after {self.printed[-400:]!r}"
        line, self._read_up_to = self.printed[self._read_up_to : end].decode(), end + 2
        # Whether a wait is long enough to be mentioned depends on the machine.
        return self._line() if _WAITING.fullmatch(line) else line

    def _read(self) -> bool:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not select.select([self._terminal], [], [], 1)[0]:
            assert time.monotonic() < deadline, f"No answer after {self.printed[-400:]!r}"
        try:
            chunk = os.read(self._terminal, 65536)
        except OSError:
            return False
        self.printed += chunk
        return bool(chunk)
