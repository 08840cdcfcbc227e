"""One module or folder for each page, named as its route. No view imports another."""
