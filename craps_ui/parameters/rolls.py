"""What a visitor enters on /rolls. None of it goes into the link."""
