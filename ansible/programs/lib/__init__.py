"""What the programs share. Importing a module reads no file and runs no command."""
