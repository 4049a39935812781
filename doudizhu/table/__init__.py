"""The Dou Dizhu table: the game as the lobby runs it, and its page."""
