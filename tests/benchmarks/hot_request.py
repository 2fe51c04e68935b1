"""Where the time goes in a tap and in the five fetches that follow it, without the network.

uv run python -m tests.benchmarks.hot_request
"""

import cProfile
import os
import pstats
import statistics
import tempfile
import time
from collections import defaultdict

import django
import httpx

from tests.server import evening

TAPS = 60


class Stopwatch:
    """The WSGI application, with each request's CPU time and queries, and a profile on demand."""

    def __init__(self):
        from django.core.wsgi import get_wsgi_application

        self.application = get_wsgi_application()
        self.profile = None

    def __call__(self, environ, start_response):
        from django.db import connection

        self.queries, started = 0, time.thread_time()
        with connection.execute_wrapper(self.count):
            if self.profile and environ["REQUEST_METHOD"] == "GET":
                response = self.profile.runcall(self.application, environ, start_response)
            else:
                response = self.application(environ, start_response)
        self.milliseconds = 1000 * (time.thread_time() - started)
        return response

    def count(self, execute, *query):
        self.queries += 1
        return execute(*query)


def play(stopwatch):
    transport = httpx.WSGITransport(stopwatch)
    keeper, *guests = [evening.phone("http://table.test", transport=transport) for _ in range(5)]
    game, costs = evening.long_game(keeper, hands=13), defaultdict(list)
    evening.seat_guests(keeper, game, guests)
    screen = keeper.look(game)
    for _ in range(TAPS):
        _, verb, fields = evening.next_tap(screen)
        keeper.tap(game, verb, fields).raise_for_status()
        costs[f"tap: {verb}"].append((stopwatch.milliseconds, stopwatch.queries))
        screen = keeper.look(game)
        costs["first fetch"].append((stopwatch.milliseconds, stopwatch.queries))
        for guest in guests:
            guest.look(game)
            costs["later fetch"].append((stopwatch.milliseconds, stopwatch.queries))
    return costs


def main():
    from scorekeeper.server import static
    from scorekeeper.storage import database

    with database.in_use():
        static.collect()
        stopwatch = Stopwatch()
        print("request        median CPU  queries")
        for request, costs in sorted(play(stopwatch).items()):
            milliseconds, queries = map(statistics.median, zip(*costs, strict=True))
            print(f"{request:14} {milliseconds:7.2f} ms {queries:8.0f}")
        stopwatch.profile = cProfile.Profile()
        play(stopwatch)
        print("\nThe fetches, by cumulative time:")
        ours = r"games/|scorekeeper/|loader.py.*render_to|utils/text|query.py.*_fetch_all|reverse"
        pstats.Stats(stopwatch.profile).sort_stats("cumulative").print_stats(ours, 25)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(SCOREKEEPER_DATA=data, DJANGO_SETTINGS_MODULE="scorekeeper.settings")
        django.setup()
        main()
