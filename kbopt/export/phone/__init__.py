"""A layout for a phone, and the Android apps that take one as text."""
