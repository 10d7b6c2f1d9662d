"""Chat exports as messages with their senders, less the app's own words and the posts that were only passed on."""
