"""The home page, the lists of rooms, and invitations to a room."""
