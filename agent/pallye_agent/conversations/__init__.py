"""What marketers asked and were told. It is private."""
