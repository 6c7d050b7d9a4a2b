"""What a post answers, and which replies are most worth hearing."""
