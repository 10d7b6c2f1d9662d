"""All that kbopt knows about Persian spelling. It applies to the alphabet `PERSIAN` alone."""
