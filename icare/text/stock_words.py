"""What several word lists have in common. The shipped weights were trained with these."""

THANKS = ("thanks", "thx", "ty", "appreciate", "appreciated")
# Each of these is alternatives for a pattern.
GREETINGS = "hi|hello|hey|dear"
HONORIFICS = "dr|mr|mrs|ms|mx|prof|professor"
REPLY_MARKS = "re|aw|fwd?"
