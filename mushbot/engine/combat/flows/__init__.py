"""The ways in which a round can run. The same verbs serve them all."""
