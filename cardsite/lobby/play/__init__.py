"""A move's path: from the socket, through the database, to everybody's snapshot."""
