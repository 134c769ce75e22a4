# The first column counts detection and movement powers.
title: "Generic robot: number of powers"
source: "Danger-room article, Table 4"
mark: article
marks: {roll: inferred}
die: d10
columns: [roll, detection, offensive, defensive]
rows:
  - [1, 0, 1, 0]
  - [2, 0, 1, 1]
  - [3, 1, 1, 1]
  - [4, 1, 2, 0]
  - [5, 0, 2, 1]
  - [6, 1, 2, 1]
  - [7, 1, 2, 2]
  - [8, 1, 3, 1]
  - [9, 2, 3, 1]
  - [10, 2, 3, 2]
