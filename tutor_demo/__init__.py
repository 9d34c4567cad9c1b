"""A Pascal tutor that points at mistakes through msggen."""
