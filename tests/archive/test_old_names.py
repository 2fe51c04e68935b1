"""The readers can still be imported and called as in release 1.0."""

from games.archive.spreadsheets import cells, columns


def test_a_renamed_package_gives_its_old_modules():
    from games.archive.sheets import cells as old_cells
    from games.archive.sheets import grids, stripes

    assert (old_cells, stripes.stripes_of) == (cells, columns.player_columns)
    assert grids.decode(b"Zo\xeb") == "Zoë"
