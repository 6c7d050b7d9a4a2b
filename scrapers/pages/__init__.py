"""The general scraper, for forums that offer nothing but their pages."""
