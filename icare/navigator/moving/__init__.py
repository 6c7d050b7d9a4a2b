"""Commands that move her through boards, threads, topics and posts, and read them."""
