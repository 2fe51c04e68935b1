"""Pages and fragments. A view checks the right, calls one command and renders."""
