"""What is printed from personas and the library."""
