"""Monte Carlo. Nothing in this package reads the solver's answers."""
