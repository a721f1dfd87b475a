"""Trains Master from nothing, by policy iteration against a critic that sees every hand."""
