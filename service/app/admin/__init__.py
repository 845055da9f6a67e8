"""What the server's operator does. No route leads here."""
