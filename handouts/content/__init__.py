"""Takes the files of a project; gives checked values, or every error with its file and line."""
