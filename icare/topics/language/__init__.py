"""Words, keywords and set phrases, in each language that iCare knows."""
