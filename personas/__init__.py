"""The library, builders, sheets and the points ledger."""
