"""Titles, summaries and points, in the posters' own words."""
