"""The dialogs that prepare a table, and the list of its steps."""
