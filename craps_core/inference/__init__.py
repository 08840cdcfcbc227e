"""What data can show: games needed, fairness, sevens, and a result's verdict and its causes."""
