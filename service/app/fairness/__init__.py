"""Proof of a fair game: the audit, the export and its verification."""
