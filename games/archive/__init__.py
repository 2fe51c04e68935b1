"""Score sheets and exports, in and out."""
