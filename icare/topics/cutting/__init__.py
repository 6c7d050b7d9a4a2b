"""The two steps that label each reply: as the paper prints them, and as learned."""
