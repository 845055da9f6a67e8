"""Speed, measured on loopback. Every run is bounded, and stops what it started."""
