"""Showing a game to an audience: views, pages of events, replays and streams."""
