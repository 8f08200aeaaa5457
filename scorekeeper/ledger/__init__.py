"""One game's entries and log, as a value.

Each command takes a ledger and the time, and gives a ledger with one more change in its log, or refuses.
A command that carries the id of a change in the log has been carried out, and gives the ledger as it is.
"""
