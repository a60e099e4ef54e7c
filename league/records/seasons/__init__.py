"""One season of the record book, and its awards."""
