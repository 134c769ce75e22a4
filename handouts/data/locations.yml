title: Hit locations
source: "Sectional-armor article; HERO System"
mark: book
marks: {roll: article, location: article}
die: 3d6
columns: [roll, location, stun_x, n_stun, body_x, to_hit]
rows:
  - [3-5, Head, 5, 2, 2, -8]
  - [6, Hands, 1, 1/2, 1/2, -6]
  - [7-8, Arms, 2, 1/2, 1/2, -5]
  - [9, Shoulders, 3, 1, 1, -5]
  - [10-11, Chest, 3, 1, 1, -3]
  - [12, Stomach, 4, 3/2, 1, -7]
  - [13, Vitals, 4, 3/2, 2, -8]
  - [14, Thighs, 2, 1, 1, -4]
  - [15-16, Legs, 2, 1/2, 1/2, -6]
  - [17-18, Feet, 1, 1/2, 1/2, -8]
