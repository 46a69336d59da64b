"""The page "Your own numbers". All but `examples` and `view` run in the browser, on NumPy alone."""
