"""Pictures, charts and the playback page, from plain boards and numbers."""
