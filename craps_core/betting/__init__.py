"""Bets: what they pay, their edge, and strategies made of them."""
