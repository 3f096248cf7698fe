"""Documents and the audit log, in SQLite."""
