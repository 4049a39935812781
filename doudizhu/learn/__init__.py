"""Learning Dou Dizhu: the tutorial and lessons."""
