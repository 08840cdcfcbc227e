"""Sharing one process among visitors: the scheduler, caches and child processes."""
