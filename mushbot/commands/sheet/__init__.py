"""+sheet, +spend and +gain."""
