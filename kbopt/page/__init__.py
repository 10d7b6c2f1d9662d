"""The try-out page: one HTML file on which to type, score and rearrange a layout."""
