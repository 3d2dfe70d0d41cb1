"""ASJPcode, IPA, and telling which of them words are written in."""
