"""Beam weapons and computers, for GURPS 3rd edition."""
