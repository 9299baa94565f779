"""Making scenarios: a draft with undo, its forms, the things on its table, and its problems."""
