"""The RQ workers, which fire the timeouts and play the bots."""
