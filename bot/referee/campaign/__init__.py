"""What a table keeps from one fight to the next."""
