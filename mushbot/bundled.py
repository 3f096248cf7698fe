"""Find files that ship beside the package."""
