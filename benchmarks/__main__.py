"""Every benchmark, each beside its baseline: ``python -m benchmarks DATA_FOLDER [NAME...]``.

The whole run takes about half an hour, and needs a quiet machine.
"""

import subprocess
import sys
from pathlib import Path

_ON_THE_DATA = "navigator features week sync search timeline whole_board pages".split()
_FOR_ACCURACY = "own_text summaries languages".split()


def main(data: Path, chosen: list[str]) -> int:
    arguments = {name: [data] for name in _ON_THE_DATA + _FOR_ACCURACY}
    arguments |= {"speech": [], "voice": [data / "voice"]}
    failures = 0
    for name in chosen or arguments:
        print(f"\n## {name}", flush=True)
        command = [sys.executable, "-m", f"benchmarks.{name}", *map(str, arguments[name])]
        failures += subprocess.run(command, check=False).returncode != 0
    return failures


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
