"""Files that go in and out: read strictly, written so that they read back the same."""
