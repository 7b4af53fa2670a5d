"""What the commands in scripts/ and the lit configuration are made of."""
