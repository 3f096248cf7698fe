"""What ``+roll`` shares with its switches, and those that are commands of their own."""
