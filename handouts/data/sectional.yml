# Take the first row with at least the covered ways of 216.
title: The sectional limitation
source: Sectional-armor article
mark: article
columns: [activation, ways, limitation]
rows:
  - [3-, 1, 3]
  - [4-, 4, 11/4]
  - [5-, 10, 5/2]
  - [6-, 20, 9/4]
  - [7-, 35, 2]
  - [8-, 56, 7/4]
  - [9-, 81, 3/2]
  - [10-, 108, 5/4]
  - [11-, 135, 1]
  - [12-, 160, 3/4]
  - [13-, 181, 1/2]
  - [14-, 196, 1/4]
  - [15-, 206, 1/8]
  - [16-, 212, 1/16]
  - [17-, 215, 1/32]
