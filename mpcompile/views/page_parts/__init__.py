"""The markup, style and scripts that `views.page` joins into one file."""
