"""The same work, done with other tools. Each runs as a process of its own."""
