"""The strong player's inner loops, compiled by numba. They hold no GIL while they run.

Only `games.bots.strong` imports these, and only `games.bots.warming` imports that.
"""
