"""What a session shows and says, whatever the front end."""
