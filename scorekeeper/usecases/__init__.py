"""What can be done: each function loads, asks the rules, and commits."""
