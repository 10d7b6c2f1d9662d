"""The typed text in each format. A reader takes pieces of text and yields pieces, with white space where words end."""
