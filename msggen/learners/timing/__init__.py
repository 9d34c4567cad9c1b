"""The learners that time a person: their reward is minus the seconds."""
