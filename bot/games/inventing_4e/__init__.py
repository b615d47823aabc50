"""Inventing, Gadgeteer and Quick Gadgeteer, from the GURPS 4th edition Basic Set."""
