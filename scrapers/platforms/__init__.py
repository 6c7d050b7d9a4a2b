"""One module a platform, each with a `SITE`. A module named `platform_part` belongs to one."""
