# Initial/maximum. Each column has its own roll.
title: "Number of powers, talents and contacts"
source: Advanced Set
mark: book
die: d100
columns: [roll, powers, talents, contacts]
rows:
  - [01-20, 2/4, 1/6, 0/4]
  - [21-60, 3/4, 2/5, 1/4]
  - [61-90, 4/4, 3/4, 2/4]
  - [91-00, 5/5, 4/4, 3/4]
