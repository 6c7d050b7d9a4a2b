"""The analyst's jobs, which work on stored posts."""
