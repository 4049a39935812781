"""A new site's one-use link, which makes its admin or restores a backup."""
