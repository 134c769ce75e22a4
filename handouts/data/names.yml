title: Parts of generated names
source: Handouts
mark: supplied
columns: [list, words]
rows:
  - list: suit start
    words: "Arc, Basalt, Brass, Cinder, Cobalt, Delta, Ember, Flint, Gale, Granite, Harbor, Helix, Ion, Jade, Lumen, Nickel, Onyx, Polar, Quartz, Rivet, Signal, Slate, Tungsten, Zinc"
  - list: suit end
    words: "Anvil, Bulwark, Corsair, Dray, Ferry, Gannet, Halberd, Heron, Kestrel, Lancer, Mason, Osprey, Picket, Pike, Rampart, Sapper, Shrike, Tender, Vigil, Wright"
  - list: given
    words: "Ada, Bram, Carmen, Dmitri, Edith, Farid, Greta, Hiro, Imani, Jonas, Keiko, Luis, Mara, Nils, Odile, Priya, Quentin, Rosa, Samir, Tess, Uma, Viktor, Wanda, Yusuf, Zofia, Anders, Bea, Cyrus, Dalia, Emeka"
  - list: family
    words: "Abara, Brandt, Castell, Dunmore, Eklund, Ferreira, Galloway, Haddad, Ibarra, Jessop, Kovar, Lindqvist, Moreau, Nakata, Okafor, Pruitt, Quill, Rasko, Sandoval, Thorne, Ueda, Varga, Whitlock, Yarrow, Zelenka, Amsel, Bellweather, Corvin, Draper, Esposito"
  - list: room start
    words: "Amber, Broken, Cold, Crooked, Glass, Hollow, Long, Midnight, Narrow, Quiet, Rusty, Scarlet, Second, Sudden, Tin, Winter"
  - list: room end
    words: "Circuit, Crossing, Drill, Errand, Gambit, Gauntlet, Ladder, Lesson, Parade, Relay, Shift, Waltz"
  - list: robot
    words: "Auger, Bailiff, Caliper, Clamp, Cog, Crank, Dynamo, Gimbal, Grinder, Hasp, Jackdaw, Lathe, Mallet, Piston, Plumb, Ratchet, Shunt, Solder, Spindle, Sprocket, Tappet, Toggle, Trestle, Winch"
  - list: persona title
    words: "Baron, Captain, Countess, Doctor, Madame, Major, Professor, Sister"
  - list: persona name
    words: "Aftershock, Brimwell, Cutlery, Deadbolt, Gallowglass, Halflight, Moth, Overdraft, Rime, Sundial, Undertow, Verdigris"
  - list: manner
    words: "boasts before every attack, is icily polite, always goes for the strongest hero, picks on whoever is hurt, offers bargains and breaks them, fights from cover and taunts"
  - list: object
    words: "glass figurine, fuel cell, brass gyroscope, sealed canister, data core, signal beacon, stone idol, crash dummy, ticking crate, crystal lens, steel safe, model satellite"
  - list: ancient title
    words: "Archer, Captain, Guard, Knight, Outrider, Pikeman, Reeve, Sellsword, Squire, Warden"
  - list: modern title
    words: "Agent, Bouncer, Corporal, Courier, Deputy, Enforcer, Guard, Officer, Sergeant, Trooper"
  - list: high-tech title
    words: "Breacher, Commander, Lancer, Marine, Marshal, Operative, Pilot, Ranger, Scout, Sentry"
  - list: ancient name
    words: "Aldith, Berold, Cedric, Dunstan, Edda, Fulk, Gisela, Hamo, Isolde, Jocelin, Leofric, Maud, Odo, Petra, Ranulf, Sunniva, Tancred, Ulric, Wymar, Ysolt"
  - list: ancient place
    words: "Ashby, Blackfen, Coldwell, Dunmere, Eastwick, Farrow, Greyford, Highmoor, Kelby, Larkhill, Marsh End, Northam, Oxley, Redwater, Stoke, Thornby"
