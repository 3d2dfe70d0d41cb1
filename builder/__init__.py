"""A static-site portal of language distances. The command line is the public interface."""

__version__ = "0.1.0"
