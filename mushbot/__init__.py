"""A dice and combat companion for World of Darkness MUSHes."""
