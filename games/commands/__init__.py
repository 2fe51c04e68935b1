"""Every change to what is stored. `change` holds the one way to write."""
