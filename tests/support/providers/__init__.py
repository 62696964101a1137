"""Each provider's wire format on loopback, with the rules by which the provider refuses a request."""
