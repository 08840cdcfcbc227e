"""What every page stands in: state, controls, the menu, sharing, and files in and out."""
