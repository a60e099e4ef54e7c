"""The history, brought to the table: ring introductions, contenders, goals and the end of the night."""
