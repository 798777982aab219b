"""The engines that find the rules' phrases in speech."""
