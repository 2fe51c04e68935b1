"""Reading other people's spreadsheets, with no database.

A file becomes grids of text (`grids`, `workbooks`), in which score tables are found (`tables`,
`headers`, `columns`). `scanning` turns their rows into marks, each a player in a hand, which
`splitting_games` and `rows_to_games` make games of. `summaries`, `kinds` and `doubts` check them.
"""
