"""A teacher's place on a server: the rooms and scenes that its key owns."""
