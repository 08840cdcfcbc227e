"""Live class: everybody throws, and the dots land on one board."""
