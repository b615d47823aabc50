"""Gadgeteer: the rules, the campaign, the store and the process that runs them."""
