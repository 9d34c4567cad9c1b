"""Speaking to the learner, listening to them, and reading what they ask for in words."""

import os

# The libraries for listening read these as they load, and every module that loads one is in here.
os.environ.update(
    ORT_DISABLE_TELEMETRY="1",
    HF_HUB_DISABLE_TELEMETRY="1",
    # Bars and notices would be drawn over the prompt, and read out by a screen reader.
    HF_HUB_DISABLE_PROGRESS_BARS="1",
    HF_HUB_DISABLE_SYMLINKS_WARNING="1",
    HF_HUB_VERBOSITY="error",
)
