"""What runs in a student's notebook: `answer(...)`, its replies, and answering by clicking."""
