"""A class's results: `class_list`, `columns` and `reading` take them in, `account` checks that no
number was lost, and `pooling` judges them."""
