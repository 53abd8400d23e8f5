"""The board that `play`, `review` and `replay` show."""
