"""Cuts a reply tree into a tree of topic segments, with titles and summaries."""
