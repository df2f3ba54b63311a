"""Run the command line in a process to which something happens: accident.py KIND DETAIL ARGUMENT..."""

import itertools
import os
import re
import resource
import signal
import sqlite3
import sys


def die():
    os.kill(os.getpid(), signal.SIGKILL)


def kill_at_statement(detail):
    """ "3 INSERT" dies as the third statement that starts so begins."""
    nth, pattern = detail.split(" ", 1)
    connect, seen = sqlite3.connect, itertools.count(1)

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        # So small a cache makes an unfinished transaction reach the file.
        connection.execute("PRAGMA cache_size = 1")
        connection.set_trace_callback(lambda sql: re.match(pattern, sql) and next(seen) == int(nth) and die())
        return connection

    sqlite3.connect = traced


def kill_before_replacing(name):
    sys.addaudithook(lambda event, paths: event == "os.rename" and str(paths[1]).endswith(name) and die())


def fill_disk_at(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (int(size), int(size)))


def forbid_network(_):
    def watch(event, details):
        if re.match(r"socket\.(connect|send|getaddr|gethostby|getname)", event):
            print("NETWORK", event, details, file=sys.stderr, flush=True)
            die()

    sys.addaudithook(watch)


def wait_for_others(_):
    """Everything is imported first, so that the processes reach the workspace together."""
    from transcreate.lexicon import load_lexicon

    load_lexicon()
    print("ready", flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    from transcreate.app.main import main

    globals()[sys.argv.pop(1)](sys.argv.pop(1))
    main()
