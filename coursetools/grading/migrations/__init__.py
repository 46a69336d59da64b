"""What releases 1.0.0 and 2.0.0 stored, turned into today's formats. No other code knows them."""
