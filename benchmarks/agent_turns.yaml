# The turns that agent_turn.py plays, from seed 1. A turn that rolls dice is narrated in the next one's `last_narration`.
masquerade:
  turns:
    - said: I return the toast and ask what people are whispering about.
      events: [{event: whisper, speaker: fox, listener: heron, what: ledger}, {event: elapse, minutes: 5}]
      narration: The Fox leans close behind his fan. Our host, he murmurs, keeps a second ledger.
    - said: Could that be true? I think it over.
      events: [{event: ponder, as: heron, what: ledger}]
    - said: I watch the door.
      last_narration: You turn the story over while the violins find their pitch.
      events: [{event: arrive, who: owl, alias: The Owl, true_name: Casimir Thorne, age: 61, room: hall}]
      narration: A tall guest in grey feathers hands a wet cloak to the footman.
    - said: I promise the Fox the first dance.
      events: [{event: agree, as: heron, partner: fox}, {event: npc_agrees, who: fox, partner: heron}]
      narration: He writes your mask's name on his cuff.
    - said: I wait for the music.
      events: [{event: elapse, minutes: 25}]
      narration: The doors are drawn shut, and the first waltz begins.
    - said: We dance.
      events: [{event: dance, a: heron, b: fox}, {event: elapse, minutes: 10}]
      narration: He dances well, and keeps steering you past the library door.
    - said: I ask him why he keeps looking at that door.
      events: [{event: elapse, minutes: 2}]
      narration: He admires the hinges, he says.
    - said: I keep an eye on the terrace.
      events: [{event: walk, who: moth, into: hall}]
      narration: The Moth comes in with frost on her wings.
    - said: I listen to the talk.
      events: [{event: start_rumour, what: paste, text: The hostess's diamonds are paste., is_true: false, heard_by: [moth]}]
      narration: The Moth is whispering behind her glove, too low to catch.
    - said: I ask the Moth what is so funny.
      events: [{event: whisper, speaker: moth, listener: heron, what: paste}]
      narration: Paste, she says. Every stone.
    - said: I look hard at the necklace.
      events: [{event: ponder, as: heron, what: paste}]
    - said: I tell the Owl about the ledger.
      last_narration: Candlelight flatters everything.
      events: [{event: whisper, speaker: heron, listener: owl, what: ledger}]
      narration: The Owl goes very still.
    - said: I let the Fox go.
      events: [{event: walk, who: fox, into: terrace}, {event: elapse, minutes: 5}]
      summary: The Fox slips out to try the library window.
      narration: He pleads the heat, and is gone through the glass doors.
    - said: I ask the Owl to dance.
      events: [{event: agree, as: heron, partner: owl}, {event: npc_agrees, who: owl, partner: heron}, {event: dance, a: heron, b: owl}]
      narration: He counts the steps under his breath.
    - said: I dance until supper.
      events: [{event: elapse, minutes: 90}]
      narration: Ices are carried in, and carried out.
    - said: I wait for midnight.
      events: [{event: walk, who: fox, into: hall}, {event: elapse, minutes: 120}]
      narration: The bell begins, and every hand goes up to a ribbon.

harbour_nights:
  turns:
    - said: I'm back. I mean to keep the stall.
      events: [{event: respond, who: cen, answer: partial}, {event: speak, who: cen}]
      narration: Cen snorts. "Say it again when you have been up at four for a month."
    - said: I hand over the ladle and ask for help.
      events: [{event: respond, who: cen, answer: genuine}, {event: act, who: cen, what: Cen tips the burnt pot out and starts again.}]
      minutes: 30
      narration: Cen rinses the rice three times, the way your aunt did.
    - said: I pay for the crabs out of my own pocket, and admit that I should have written too.
      events: [{event: feel, who: cen, toward: you, reason: You took your share of the blame., trust_by: 1, tension_by: -1}]
      narration: Cen counts the notes twice and hands one back.
    - said: Who is that at the next counter?
      events: [{event: enter, who: tea_seller, place: stall}, {event: speak, who: tea_seller}]
      narration: The tea seller brings her own stool. "So you are the one from the city."
    - said: I tell them both that I will vote to refuse the money.
      events: [{event: take_side, as: you, side: aye}]
      narration: Neither of them looks up.
    - said: I ask her to vote with me.
      events: [{event: respond, who: tea_seller, answer: negotiate}, {event: speak, who: tea_seller}]
      narration: '"Get the drain fixed," she says, "and ask me again."'
    - said: I promise to have it cleared by tomorrow night.
      events: [{event: promise, as: you, text: Clear the drain., in_minutes: 1440}]
      narration: She writes it on the back of her hand.
    - said: I serve whoever comes.
      events: [{event: happen, what: The night ferry lets out a hungry crowd.}, {event: leave, who: tea_seller}]
      minutes: 60
      narration: For an hour there is nothing but bowls.
    - said: I ask Cen how the boat is running.
      events: [{event: respond, who: cen, answer: surface, intent: Keep off the subject of money.}]
      narration: '"Like a clock," says Cen, and starts on the price of bream.'
    - said: I walk out to the sea wall.
      events: [{event: go, as: you, to: sea_wall}]
      narration: The lanterns thin out, and the wind finds your collar.
    - said: I run my hand along the stones.
      events: [{event: establish, fact: gap, text: A hand fits into the crack in the sea wall., known_by: [you]}]
      narration: Your arm goes in to the wrist, and comes out wet.
    - said: Is anyone about?
      events: [{event: introduce, who: angler, name: Hong Weibin, age: 66, gender: male, place: sea_wall, present: true}]
      narration: An old man is fishing with no float. Hong Weibin, he says, as if you had asked.
    - said: I show him the crack.
      events: [{event: confide, as: you, listener: angler, fact: gap}, {event: speak, who: angler}]
      narration: '"It was a finger last spring," he says.'
    - said: I go to the clinic.
      events: [{event: go, as: you, to: clinic}, {event: enter, who: wen, place: clinic}]
      narration: Doctor Wen is labelling jars by a desk lamp.
    - said: I ask the doctor to vote for the quay.
      events: [{event: respond, who: wen, answer: refuse}, {event: feel, who: wen, toward: you, reason: You canvassed at night., tension_by: 1}]
      narration: '"Come and count my winter coughs first."'
    - said: I go home to the loft.
      events: [{event: go, as: you, to: loft}]
      narration: The bed still smells of camphor.
    - said: I sleep.
      minutes: 480
      events: [{event: offscreen, who: luo, place: stall, cause: Luo called on Ge., consequence: Ge has a contract., sign: A glossy brochure is tucked under a shutter.}]
      narration: You wake to gulls and handcarts.
    - said: I go down and clear the drain.
      minutes: 90
      events: [{event: go, as: you, to: stall}, {event: resolve, what: scheduled_eb803a57}]
      narration: It gives up a spoon, a sandal and a great deal else.
    - said: I put the kettle on and wait.
      events: [{event: enter, who: tea_seller, place: stall}, {event: feel, who: tea_seller, toward: you, reason: You kept your word., trust_by: 2}]
      narration: The tea seller pours a bucket down the drain and watches it go.
    - said: Now will you vote with me?
      events: [{event: respond, who: tea_seller, answer: surface, intent: Wait and see who wins.}, {event: win_over, who: tea_seller, asker: you}]
      narration: She licks her thumb and rubs the ink off her hand.

relic_war:
  lookups: [ferrywoman]
  turns:
    - said: What will it cost me?
      events: [{event: respond, who: ferrywoman, answer: genuine}, {event: speak, who: ferrywoman}]
      narration: '"Some of your breath," she says. "You will notice it on stairs."'
    - said: I take the cord.
      events: [{event: accept_contract, as: you, other: ferrywoman}, {event: settle_objective, objective: decide}]
      narration: The cord is cold, and then it is exactly as warm as you are.
    - said: I give her some breath.
      events: [{event: lend_mana, as: you, champion: ferrywoman, amount: 3}, {event: close_beat, beat: stranger}]
      narration: The window beside her mists over.
    - said: Where do we start?
      events:
        - {event: tell, teller: ferrywoman, listener: you, fact: in_the_wreck}
        - {event: offscreen, who: collector, place: ropewalk, cause: Pell hired a dredger., consequence: He can dig., sign: A cart of shovels rattles past.}
      narration: She points out across the mud, to where a funnel leans.
    - said: I lock the tram and thank her.
      minutes: 5
      events: [{event: feel, who: ferrywoman, toward: you, reason: You did not flinch., trust_by: 1}]
      narration: She counts the empty seats before she steps down.
    - said: I wait and listen.
      minutes: 15
      events: [{event: enter, who: collector, place: terminus}, {event: enter, who: stoker, place: terminus}]
      narration: Two figures come along the sea wall. One of them steams.
    - said: I ask what they want.
      events: [{event: act, who: collector, what: Pell counts banknotes onto the tram step.}, {event: speak, who: collector}]
      narration: '"For the cord," he says. "It is more than a year of fares."'
    - said: I try to stare him down.
      events: [{event: contest, who: you, skill: presence, against: collector, cost: He learns where you live.}]
    - said: I tell her to stand between us.
      last_narration: Pell holds your eye, and then looks at his watch.
      tags: [violence]
      events: [{event: respond, who: ferrywoman, answer: genuine}, {event: npc_attacks, who: stoker, foe: ferrywoman}]
    - said: We run for Eel Market.
      last_narration: The shovel comes round, and both lamps jump.
      events: [{event: go, as: you, to: eel_market}, {event: enter, who: ferrywoman, place: eel_market}]
      narration: You stop under the fish hall clock with a stitch.
    - said: I look for someone who remembers the ferry.
      events: [{event: enter, who: porter, place: eel_market}, {event: speak, who: porter}]
      narration: An old porter is sitting on a barrow with his boots off.
    - said: I pay him five for his trouble.
      events: [{event: pay, as: you, purse: wallet, amount: 5}, {event: respond, who: porter, answer: genuine}]
      narration: He bites the coin out of habit.
    - said: Did anyone write down who was aboard?
      events: [{event: discover, who: you, fact: list_kept, how: The porter lets it slip.}]
      narration: He pats his waistcoat, and then pretends that he was scratching.
    - said: I ask to see it.
      events: [{event: respond, who: porter, answer: negotiate}, {event: schedule, what: bell, text: The porter's shift ends., in_minutes: 60}]
      narration: '"After my shift," he says.'
    - said: I tell her that it was not her fault, and I mean it.
      events: [{event: respond, who: ferrywoman, answer: genuine}, {event: expose, who: ferrywoman, slot: true_name, how: She tells you., to: you}]
      narration: For a while she only drips. Then she says it, quietly. Maud Askerly.
    - said: I sit with her.
      events: [{event: happen, what: The gas lamps are turned down for the night.}]
      narration: The market goes blue, one lamp at a time.
    - said: We go out to the wreck.
      minutes: 40
      events: [{event: go, as: you, to: wreck}, {event: enter, who: ferrywoman, place: wreck}]
      narration: The mud takes one of your shoes.
    - said: I climb to the wheelhouse.
      events:
        - {event: offscreen, faction: landlords, place: tally_house, cause: They bought chain., consequence: One door is barred., sign: Hammering carries across the mud.}
        - {event: contest, who: you, skill: finesse, difficulty: 1, cost: You tear your coat.}
    - said: I look for the weight.
      last_narration: The ladder holds, more or less.
      events: [{event: pass_item, item: plumb, holder: you}]
      narration: It is no bigger than a pear, and it takes both hands.
    - said: What now?
      events: [{event: speak, who: ferrywoman}]
      narration: '"Now we wait for slack water," she says, "somewhere with one door."'

sunken_vault:
  lookups: [hook]
  turns:
    - said: {neve: We all go down to the hall., ilo: I take the pump.}
      events: [{event: go, as: neve, to: hall}, {event: go, as: bram, to: hall}, {event: go, as: maud, to: hall}, {event: go, as: ilo, to: pumps}]
      narration: {neve: The scales hang green with weed., ilo: The pump is older than you hoped.}
    - said: {ilo: I pump., maud: I search the hall.}
      events: [{event: pump, as: ilo}, {event: search, as: maud}]
    - said: {neve: On to the cloister., bram: I follow., maud: I try the archive.}
      events: [{event: go, as: neve, to: cloister}, {event: go, as: bram, to: cloister}, {event: go, as: maud, to: archive}]
      narration: {neve: Eels lie in the gutters., maud: The shelves have slumped.}
    - said: {bram: I search., neve: I go down to the crypt., maud: Up to the gallery.}
      events: [{event: search, as: bram}, {event: go, as: neve, to: crypt}, {event: go, as: maud, to: gallery}]
    - said: {neve: I search., maud: I search., ilo: I pump.}
      events: [{event: search, as: neve}, {event: search, as: maud}, {event: pump, as: ilo}]
    - said: {bram: I call out.}
      events: [{event: enter, who: corvin, place: cloister}, {event: speak, who: corvin}]
      narration: {bram: Corvin Pike steps out from behind a pillar and tips his hat.}
    - said: {bram: I shove him against the pillar.}
      events: [{event: contest, who: bram, skill: might, against: corvin, cost: The noise carries.}]
    - said: {neve: I gather what I can.}
      events: [{event: loot, as: neve}, {event: leave, who: corvin}]
      narration: {neve: The coins come up in one black lump.}
    - said: {neve: Back up., maud: Back down.}
      events: [{event: go, as: neve, to: cloister}, {event: go, as: maud, to: archive}]
      narration: {neve: The water is at the third step.}
    - said: {neve: To the hall., bram: To the hall., maud: To the hall.}
      events: [{event: go, as: neve, to: hall}, {event: go, as: bram, to: hall}, {event: go, as: maud, to: hall}]
      narration: {maud: The others come in wet to the thigh.}
    - said: {maud: I study the scales.}
      events: [{event: notice, fact: rigged, text: The tithe scales were rigged., who: maud, audience: one}]
      narration: {maud: One pan has a second bottom.}
    - said: {maud: I tell the others.}
      events: [{event: share, as: maud, fact: rigged}]
      narration: {bram: Maud raps the pan with a knuckle.}
    - said: {ilo: I pump.}
      events: [{event: pump, as: ilo}]
      narration: {ilo: Your palms have begun to blister.}
    - said: {neve: I take my haul up.}
      events: [{event: go, as: neve, to: stair}]
      narration: {neve: The sky has gone grey.}
    - said: {neve: Into the boat.}
      events: [{event: go, as: neve, to: boat}, {event: enter, who: sedge, place: boat}]
      narration: {neve: Mother Sedge moves her feet an inch.}
    - said: {neve: I stow twenty.}
      events: [{event: stow, as: neve, amount: 20}, {event: speak, who: sedge}]
      narration: {neve: She listens to each coin land.}

tale:
  new: {world: relay_nine}
  turns:
    - said: Only static, Chief.
      events: [{event: contest, who: you, skill: presence, against: chief, cost: She sees the recorder running.}]
    - said: I take the tea.
      last_narration: Varga looks at the receiver for a moment too long.
      events: [{event: act, who: chief, what: Varga sets a mug on the console.}, {event: speak, who: chief}]
      narration: '"Drink it while it is hot," she says, as if it were a favour.'
    - said: I ask how many lifeboats we have.
      events: [{event: respond, who: chief, answer: surface, intent: Lock the dock before morning.}]
      narration: '"Enough for three," she says.'
    - said: I say good night.
      events: [{event: leave, who: chief}, {event: feel, who: chief, toward: you, reason: You asked about the boats., tension_by: 1}]
      narration: Her slippers go away down the ring.
    - said: I play the message again.
      events: [{event: establish, fact: hum, text: The station's own air plant hums behind the voice., known_by: [you]}]
      narration: Behind the words is a hum that you hear every day.
    - said: I go to the dock.
      events: [{event: go, as: you, to: dock}, {event: enter, who: engineer, place: dock}]
      narration: Teo is lying under a duct with a torch in his teeth.
    - said: I ask what keeps him up.
      events: [{event: respond, who: engineer, answer: genuine}, {event: tell, teller: engineer, listener: you, fact: four_lungs}]
      narration: He shows you a graph, and then shows you again.
    - said: I tell him about the hum.
      events: [{event: confide, as: you, listener: engineer, fact: hum}, {event: feel, who: engineer, toward: you, reason: You trusted him., trust_by: 1}]
      narration: He takes the torch out of his mouth.
    - said: I count the lifeboats.
      events: [{event: establish, fact: cradle, text: One lifeboat has another ship's paint., known_by: [you, engineer]}]
      narration: There are two cradles, and the second boat is the wrong grey.
    - said: I try its hatch.
      events: [{event: contest, who: you, skill: wits, difficulty: 2, cost: An alarm sounds on the bridge.}]
    - said: Will you meet me in the galley at five?
      last_narration: The panel thinks about it.
      events: [{event: respond, who: engineer, answer: genuine}, {event: schedule, what: meet, text: Teo comes to the galley., in_minutes: 60}]
      narration: He writes a five on his wrist.
    - said: I go to the galley.
      events: [{event: go, as: you, to: galley}]
      narration: The lights come up a beat late.
    - said: I look in the sink.
      events: [{event: surface_hook, hook: fourth_mug}, {event: happen, what: A mug on the rack is still warm.}]
      narration: Three mugs hang on their hooks. Another stands on the rack.
    - said: I wait for Teo.
      minutes: 60
      events: [{event: enter, who: engineer, place: galley}]
      narration: He arrives with a wrench that he does not need.
    - said: I ask him to check the water tanks with me.
      events: [{event: respond, who: engineer, answer: negotiate}, {event: speak, who: engineer}]
      narration: '"After the chief goes on watch," he says.'
    - said: I sleep until then.
      minutes: 240
      events: [{event: offscreen, who: chief, place: dock, cause: Varga changed the code., consequence: The boat is locked., sign: The dock panel shows red.}]
      narration: You dream of your own voice.
