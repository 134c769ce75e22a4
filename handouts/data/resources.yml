title: "Resources, shifted from Typical"
source: Advanced Set
mark: book
die: d100
columns: [roll, shift]
rows:
  - [01-15, -1]
  - [16-50, 0]
  - [51-70, +1]
  - [71-85, +2]
  - [86-95, +3]
  - [96-00, +4]
