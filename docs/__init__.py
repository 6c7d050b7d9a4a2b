"""The manual, which ships with iCare."""
