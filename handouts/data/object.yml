# Each column has its own roll.
title: The object
source: "Danger-room article, Table 1"
mark: supplied
marks: {roll: inferred, size: inferred}
die: d6
columns: [roll, size, lift, pieces, material]
rows:
  - [1, Very small, Feeble, 2, Poor]
  - [2, Small, Typical, 3, Good]
  - [3, Medium, Good, 4, Excellent]
  - [4, Large, Excellent, 5, Remarkable]
  - [5, Very large, Remarkable, 6, Incredible]
  - [6, Awkward, Incredible, 8, Amazing]
