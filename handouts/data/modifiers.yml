title: Advantages and limitations
source: HERO System
mark: book
catalogue: true
columns: [name, value, also]
rows:
  - [Hardened, +1/4, ""]
  - [Half END, +1/4, "1/2 END, Reduced END, Reduced Endurance"]
  - [No END, +1/2, "0 END, Zero END"]
  - [Persistent, +1/2, ""]
  - [Variable Locations (article), +1 (article), Variable Sections (article)]
  - [IIF, -1/4, Inobvious Inaccessible Focus]
  - [IAF, -1/2, Inobvious Accessible Focus]
  - [OIF, -1/2, Obvious Inaccessible Focus]
  - [OAF, -1, Obvious Accessible Focus]
  - [Real Armor, -1/4, Real Armour]
  - [Visible, -1/4, ""]
  - [Only In Heroic Identity, -1/4, "OIHID, OIHI"]
  - [Costs END, -1/2, Costs Endurance]
  - [Costs END to Activate, -1/4, "Costs END only to activate, Costs END to activate only"]
  - [Ablative, -1, ""]
  - [Ablative BODY Only, -1/2, ""]
