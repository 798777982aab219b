"""A call's details, however a file names and spells them."""
