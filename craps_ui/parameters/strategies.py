"""The parameters of /strategies."""
