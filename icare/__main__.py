"""Lets ``python -m icare`` do what ``icare`` does."""

import sys

from icare.cli.main import main

sys.exit(main())
