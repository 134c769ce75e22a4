# Initial/maximum. Each column has its own roll.
title: "Number of powers, talents and contacts"
source: Ultimate Powers Book
mark: book
die: d100
columns: [roll, powers, talents, contacts]
rows:
  - [01-12, 1/3, 0/3, 0/2]
  - [13-26, 2/4, 1/4, 0/4]
  - [27-41, 3/5, 1/6, 1/4]
  - [42-55, 4/6, 2/4, 2/4]
  - [56-66, 5/7, 2/6, 2/6]
  - [67-75, 6/8 (ruling), 2/8, 3/3]
  - [76-83, 7/9, 3/4, 3/4]
  - [84-89, 8/10, 3/6, 3/6]
  - [90-94, 9/12, 4/8, 4/4]
  - [95-97, 10/12, 4/4, 4/5]
  - [98-99, 12/14, 5/6, 5/5]
  - [00, 14/18, 6/8, 6/6]
