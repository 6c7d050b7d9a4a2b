"""Sentence embeddings, and the models that make them."""
