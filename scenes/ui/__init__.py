"""The window itself, and what every screen is made of: pen, style, widgets, pages and dialogs."""
