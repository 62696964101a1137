"""What marketers use: the chat page, its conversations and the outbox."""
