"""Reading other people's spreadsheets, with no database.

bytes → grids (rows of text) → tables (whose column is which) → marks (a player in a hand)
→ drafts (the marks of one game) → past games.
"""
