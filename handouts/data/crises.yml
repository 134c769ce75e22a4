title: Crisis
source: Danger-room article
mark: article
die: d10
columns: [roll, crisis]
rows:
  - [1, robot 1]
  - [2, robot 2]
  - [3, robot 3]
  - [4, robot 4]
  - [5 (inferred), emulation]
  - [6, trap 1]
  - [7, trap 2]
  - [8, trap 3]
  - [9, trap 4]
  - [10 (inferred), disaster]
