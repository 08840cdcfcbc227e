"""Charts: each function takes results from the core and draws them."""
