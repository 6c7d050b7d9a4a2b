"""Runs iCare from this folder, setting it up in .venv first if need be.

python3 run.py demo    runs `icare demo`; any other arguments of icare work too
python3 run.py test    runs the tests; further arguments go to pytest
"""

import signal
import subprocess
import sys
import venv
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ENVIRONMENT = FOLDER / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def install(extras: str) -> None:
    recipe = (FOLDER / "pyproject.toml").read_bytes()
    stamp = ENVIRONMENT / f"installed{extras}"
    if stamp.exists() and stamp.read_bytes() == recipe:
        return
    print("Setting up iCare, which takes about a minute, once.", file=sys.stderr)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, symlinks=sys.platform != "win32", with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "--quiet", "--disable-pip-version-check"]
    # On an older system, an older wheel serves where the newest version would need a compiler.
    if subprocess.call(
        [*pip, "install", "--prefer-binary", "--editable", f".{extras}"], cwd=FOLDER
    ):
        sys.exit("The set-up failed, so check the connection and try again.")
    stamp.write_bytes(recipe)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["test"]:
        install("[test]")
        pytest = [str(PYTHON), "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
        return subprocess.call(pytest, cwd=FOLDER)
    install("")
    # Control+C is for iCare to answer. SIG_IGN would be passed on to it.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([str(PYTHON), "-P", "-m", "icare", *arguments])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("iCare needs Python 3.11 or later.")
    sys.exit(main(sys.argv[1:]))
