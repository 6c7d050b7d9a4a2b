"""How much is read, and how patiently. Sizes are in bytes, after decompression."""

from __future__ import annotations

from typing import NamedTuple

from scrapers.pages.selectors import Selectors

MEGABYTE = 1_000_000
LARGEST_FILE = 1_000 * MEGABYTE
LARGEST_RECORD = 50 * MEGABYTE
"""One thread line, mail message or saved topic, which has to be in memory whole."""
LARGEST_ANSWER = 20 * MEGABYTE
LARGEST_DOWNLOAD = 200 * MEGABYTE
LARGEST_TEXTS = 200 * MEGABYTE
"""All the text files of one timeline."""
LONGEST_POST = 20_000_000
MOST_THREAD_POSTS = 200_000
MOST_MESSAGES = 1_000_000
MOST_MIME_LINES = 1_000_000
MOST_MIME_PARTS = 100_000
MOST_TAGS = 500_000
MOST_FRAMES = 200
DEEPEST_PAGE = 2_000
MOST_STREAM_ENTRIES = 500_000
MOST_FOLDER_ENTRIES = 500_000
MOST_TOPIC_POSTS = 50_000
MOST_REDIRECTS = 8
LONGEST_THROTTLE_SECONDS = 120


class Limits(NamedTuple):
    """Her settings for fetching from a site."""

    timeout: float
    """Seconds that a site may stay silent; a whole answer may take twice as long."""
    retries: int
    pause: float
    """Seconds from one request to the next."""
    max_threads: int
    """The most threads fetched from a category, tag or site."""
    selectors: Selectors = Selectors()
