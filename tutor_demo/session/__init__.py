"""What happens between the tutor and a learner, whatever the front end."""
