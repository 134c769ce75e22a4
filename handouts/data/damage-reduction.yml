title: Cost of Damage Reduction
source: HERO System
mark: book
columns: [percent, normal, resistant]
rows:
  - [25, 10, 15]
  - [50, 20, 30]
  - [75, 40, 60]
