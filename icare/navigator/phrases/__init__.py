"""From the words that she types or says to a row of the command table."""
