"""Words that are probably of common origin."""
