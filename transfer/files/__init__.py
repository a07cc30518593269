"""What the three kinds of file share."""
