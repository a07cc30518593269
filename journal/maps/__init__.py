"""Large pictures to pan over, with pins that are pages."""
