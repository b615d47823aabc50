"""GURPS Lensman gadgeteering."""
