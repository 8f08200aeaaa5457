"""The yardstick for saving: a bare Flask route that commits one row as durably as Scorekeeper does."""

import socket
import sqlite3
import sys

import waitress
from flask import Flask, request

app = Flask(__name__)
database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
database.execute("PRAGMA synchronous=EXTRA")
database.execute("CREATE TABLE rows (body TEXT)")


@app.post("/")
def commit() -> str:
    database.execute("INSERT INTO rows VALUES (?)", (request.get_data(as_text=True),))
    return "saved"


listener = socket.create_server(("127.0.0.1", 0))
print(f"127.0.0.1:{listener.getsockname()[1]}", flush=True)
waitress.serve(app, sockets=[listener])
