"""Who is the agent, and who the callee."""
