"""A whole class's results: `columns` and `reading` take in a table, and `pooling` judges it."""
