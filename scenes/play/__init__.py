"""What both games are played with: the battle screen, the set-up page, panels, tools and dialogs."""
