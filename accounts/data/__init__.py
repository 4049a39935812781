"""A player's data as a whole: handed over at a login, downloaded, deleted or pruned."""
