"""Rules and helpers that several rulesets share."""
