"""Documents as PDFs: drawing them, keeping them, and the jobs that make the long ones."""
