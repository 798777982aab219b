"""One call's card, which Calls, Upload and Coaching all show."""
