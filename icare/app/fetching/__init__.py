"""The courier's jobs, which reach files and sites."""
