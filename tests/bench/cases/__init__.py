"""What `make bench` times. Each module here registers its cases when imported."""
