"""The parts that the longer pages are made of."""
