"""Whether msggen's own phrases are natural, and mean their places."""
