"""Sheets as games and spreadsheets keep them. Text in and text out: nothing is evaluated."""
