"""What the pages share. Private: only `craps_core` is a public API."""
