"""The default settings, installed as ``icare.config``."""
