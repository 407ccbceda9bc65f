"""Any game: the sheet holds the formulas."""
