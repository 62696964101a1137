"""Draft, snapshot, approval, queue, delivery. What is sent is what was approved, and no model is called to send it."""
