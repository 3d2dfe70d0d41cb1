"""Trees inferred from distances."""
