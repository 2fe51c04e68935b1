from scorekeeper.settings import *  # noqa: F403
