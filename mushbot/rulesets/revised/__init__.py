"""Classic World of Darkness, Revised edition."""
