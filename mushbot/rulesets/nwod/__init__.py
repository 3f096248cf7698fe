"""The new World of Darkness, first edition, with werewolves and mages."""
