"""A class's results: `reader` takes a list in, and `pooling` judges it."""
