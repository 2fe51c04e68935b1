"""Forms: what people type, checked in place."""
