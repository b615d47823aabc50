"""Dice as people type them."""

from bot.rules.faces import half_die, throw

__all__ = ["half_die", "throw"]
