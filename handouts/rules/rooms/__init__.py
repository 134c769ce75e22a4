"""Danger rooms: the floor, crises, missions, landforms, robots, traps and disasters."""
