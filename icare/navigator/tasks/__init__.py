"""Commands for the rest of her week: catching up, writing, keeping and settling in."""
