"""The page "Your own numbers". All but `archive` and `examples` runs in the browser's worker."""
