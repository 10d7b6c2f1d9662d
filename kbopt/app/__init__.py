"""The app: a local server, and its page, that do the whole job in a browser."""
