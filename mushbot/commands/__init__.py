"""The +commands that every ruleset shares, one module for each verb."""
