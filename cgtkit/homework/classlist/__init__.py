"""Rosters, and the spreadsheets that they and gradebooks come in."""
