"""Bets: what they pay, their edge, and evenings spent making them."""
