### Dangerous Deliveries in English. docs/architecture.md says how to translate it.
###
### Keep each key, each { $argument }, and the icon and space that begin a button's label. Whole numbers
### can choose a plural form in any message, whether or not the English does. Figures with a point, times
### and cash come as text. Words in `backticks` or with_underscores, --flags and key letters stay as
### they are. The game is played on phones too, so prefer the short word. Address the player informally.
###
### Glossary. Give each term one translation, and use it everywhere.
###
###   courier            anyone who rides, on a skateboard. A rival is one whom the game steers.
###   ride, run          to play; one try at a level, from its start
###   Speed, Balance     with capitals, the game's two vectors: velocity, and what turning builds up
###   lean               how far Balance is tipped. Too much is a fall: the courier is knocked down.
###   sprint, brake      the two held buttons
###   ring, mark         the circle round the courier, and its eight signs of which ways are safe
###   parcel, stack      what is delivered; those carried at once
###   pick-up, hand-over where a parcel is fetched, and where it is left. Together, a delivery.
###   stop               an address in a city
###   route, Shift       a time trial; a work shift in a city, played for cash (not the key)
###   fare, tip          what a job pays; a bonus for a stunt. The coach's tips are advice.
###   Race, Rush, Crew   the contests for several players, each in a seat. A Cup is four rounds.
###   medal              Bronze, Silver, Gold, and Top, which is the best
###   star, side goal    each medal and each extra goal of a route earns a star, which unlocks an outfit
###   ghost              a replay that rides beside you
###   challenge, code    a level and a run, as a line of text to send to a friend
###   checkpoint, split  a line to ride again from; the time there
###   clock              real time, or turn by turn
###   tick, step, turn   1/64 s; 0.16 s; one move, turn by turn. A turn is also a change of direction.
###   cell, level        a square of the map; a step of height. A level is also what a route is ridden on.
###   rail, grind        a handrail; sliding along it. A boost rail pushes. A span is one high overhead.
###   kicker             a small ramp that launches a jump
###   ledge, parapet     an edge with no fence; the low fence on other edges
###   gate, bumper       a one-way gate; a fixed post that couriers bounce off
###   prop, mover, zone  a loose object; a van, tram, ferry or crane; ground with constants of its own
###   tuning, constant   the numbers of the physics, and one of them. A damping is a share kept each step.
###   loop               a stretch of a ride that plays over and over while you tune
###   Lab, scene         the part of the game that shows one rule at a time, and one such demonstration
###   solver, rider      the program that finds a level's fastest run; a model of a player
###   relay              a server that passes a network game on

## This language

# What your language calls itself, such as Deutsch.
language-name = English
language-option = Language
# Follows the system's or the browser's language.
language-of-system = Automatic
language-unreviewed = The translations are by a language model, and nobody has reviewed them.
language-unreadable = The language { $file } cannot be used: { $error }
language-no-font = The letters of this language could not be fetched. Check your connection.

## Lists and units

joined-by-space = { $first } { $second }
joined-by-or = { $first } or { $second }
joined-by-and = { $first } and { $second }
joined-by-comma = { $first }, { $second }
# Between two whole sentences. Leave out the space if your language has none.
joined-sentences = { $first } { $second }
unit-metres = { $metres } m
# The sign for seconds, after a number.
unit-second-sign = s
unit-seconds = { $seconds } s

## Used on several screens

common-go-back = ⬅ Back
common-back = Back
common-close = Close
# A place in a race. Keep it to 4 letters.
common-ordinal =
    { $place ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $place }th
    }
common-real-time = Real time
common-turn-by-turn = Turn by turn
common-both-clocks = Both clocks
common-pause = Pause
# Of a replay or a loop, like common-pause.
common-play = Play
common-undo = Undo
common-redo = Redo
common-tuning = Tuning
common-reset-all = Reset all
common-unfinished = unfinished
common-cancel = Cancel
# A verb: race against this ghost or friend.
common-race = Race
common-save = Save
common-save-as = Save as
common-copy-challenge = Copy challenge
common-name = Name
common-saved = Saved { $path }
common-could-not-save = Could not save { $path }: { $error }
# A parcel is overdue.
common-late = late
common-you = You
# A player who has given no name. Keep it to 14 letters.
common-unnamed = Courier
common-unnamed-numbered = Courier { $number }
common-next = Next
common-clock = ⏱ Clock
common-options = ⚙ Options
common-help = ❓ Help
common-leave = 🚪 Leave
# A verb: watch this replay.
common-watch = Watch
common-new-city = 🎲 New city
common-watch-replay = 🎬 Watch replay
# Each mark- says what was unusual about a run, in a list or in results-no-record-run.
mark-older-rules = ridden under older rules
mark-other-scoring = scored differently
mark-slowed = slowed
mark-assisted = assisted
mark-restarted = restarted from a checkpoint
mark-rewound = rewound
mark-both-clocks = ridden on both clocks
mark-tuned = tuned
medal-won = won
# A short heading for the medal times turn by turn, beside medal-column-real.
medal-column-turns = Turns
medal-column-real = Real
medal-bronze = Bronze
medal-silver = Silver
medal-gold = Gold
medal-top = Top

## The title screen
##
## A button has a label, after its icon, and some have a note in lower case. Together they have about
## 34 letters' room.

title-more = ☰ More
title-options-outfit = options, outfit
title-options-outfit-editor = options, outfit, editor, replays
title-quit = 🚪 Quit
title-your-first-parcel = your first parcel
title-start = ▶ Start
title-continue = ▶ Continue
title-stars =
    { $stars ->
        [0] time trials for medals
        [one] 1 star
       *[other] { $stars } stars
    }
title-routes = 🏁 Routes
title-daily-route = 📅 Daily route
title-same-everyone = the same for everyone
title-shift = 💰 Shift
title-fares-against-clock = fares against the clock
title-on-one-screen = on one screen
title-one-screen-network = one screen, or a network
title-together = 👥 Together
title-outfit = 👕 Outfit
title-replays = 🎬 Replays
title-paste-a-code = 📋 Paste a code
title-open-a-file = 📂 Open a file
title-editor = ✏ Editor
title-build-route-own = build a route of your own
title-lab = 🔬 Lab
title-one-obstacle-time = one obstacle at a time
title-fairground = 🎡 Fairground
title-a-free-ride = a free ride
title-steer-speed-mind = Steer your speed. Mind your balance.

## Routes
##
## A chapter's tab shows the part before its colon.

routes-friends = Friends
routes-not-standard-run = * Not a standard run: tuned or rewound, say.
routes-stars = { $won } of { $all } stars
routes-broken = Broken
routes-not-ridden-yet = Not ridden yet
routes-your-best = Your best: { $best }
routes-under-older-rules = Under older rules: { $older }
routes-best-older-rules = Your best: { $best } (older rules: { $older })
routes-ride = ▶ Ride
routes-race-together = Race together
routes-shift-here = Shift here
routes-edit-a-copy = ✏ Edit a copy
routes-edit = ✏ Edit
routes-d-gamepads-left = D, or a gamepad's left face button, leads here.
routes-routes = Routes
routes-new-level = New level
routes-of-medals = { $won } of { $all } medals
routes-medals-own-levels = { $won } of { $all } medals, and { $own_won } of { $own_all } on your own levels
routes-page-up-page = Page Up and Page Down
routes-what-build-sent = What you build or are sent shows here, like any file in { $folder }.
chapter-lessons = Lessons
chapter-monday = Monday
chapter-monday-old-town = Monday: Old Town
chapter-tuesday = Tuesday
chapter-tuesday-harbour = Tuesday: Harbour
chapter-wednesday = Wednesday
chapter-wednesday-depot = Wednesday: Depot
chapter-thursday = Thursday
chapter-thursday-uptown = Thursday: Uptown
chapter-friday = Friday
chapter-friday-all-over = Friday: All over town
chapter-weekend = Weekend
chapter-weekend-long-routes = Weekend: The long routes
chapter-classic = Classic
chapter-classic-lessons = Classic: Lessons
chapter-classic-harbour = Classic: Harbour
chapter-classic-old-town = Classic: Old Town
chapter-classic-depot = Classic: Depot
chapter-your-levels = Your levels
goal-win-the-race = Win the race
goal-sprint-way = Sprint for { $share }% of the way
goal-close-shaves-no = { $movers } close shaves, and no touch
goal-jumps =
    { $jumps ->
        [1] Land a jump
       *[other] Land { $jumps } jumps
    }
goal-grind-long-rail = Grind a long rail in one go
goal-stack-parcels = Stack { $parcels } parcels
goal-no-brake-no = No brake, and no fall
goal-never-fall = Never fall

## Shift

shift-stack-up-three = Stack up to three jobs, dodge the traffic, and cut across the roofs. Every delivery buys more time. Air, grinds and near misses earn tips.
shift-your-best = Your best: { $cash }
shift-before-high-lines = Before the high lines: { $cash }
shift-older-quiet = In quiet streets, under older rules: { $cash }
shift-older-low = Before the high lines, under older rules: { $cash }
shift-a-random-seed = a random seed
shift-your-best-today = your best today: { $cash }
shift-seed = seed { $today }
shift-todays-city = 📅 Today's city
shift-type-a-seed = Type a seed
shift-ride-this-seed = Ride this seed
shift-no-traffic-no = no traffic, no sprint
shift-your-best-cash = your best: { $cash }
shift-quiet-streets = 🌳 Quiet streets
shift-shift = Shift
shift-city = City { $seed }
rank-lost-property = Lost Property
rank-trainee = Trainee
rank-runner = Runner
rank-courier = Courier
rank-express = Express
rank-daredevil = Daredevil
rank-legend-streets = Legend of the Streets
summary-fares =
    { $count ->
        [one] 1 fare, by distance and difficulty
       *[other] { $count } fares, by distance and difficulty
    }
summary-bonus-seconds-spare = Bonus for seconds to spare
summary-tips-for-stunts = Tips for stunts
summary-lost-being-late = Lost by being late
summary-lost-falling-parcel = Lost by falling with a parcel
summary-total = Total
summary-your-rank = Your rank: { $rank }
summary-best-job = best job { $cash }
summary-lost-to-rivals = { $count } lost to rivals
summary-ruined = { $count } ruined
summary-falls =
    { $count ->
        [one] 1 fall
       *[other] { $count } falls
    }
summary-more-rank = { $more } more for the rank of { $rank }

## In a ride
##
## A dial-, gauge- or tag- message is a caption with about 12 letters' room. A popup- is a shout over the
## courier's head, and a tip- names a stunt.

briefing-friend-gave-up = { $name } gave up at { $time }. Beat that!
briefing-friend-finished = { $name } did it in { $time }. Beat that!
briefing-friend-made = { $name } made { $cash }. Beat that!
briefing-not-one-usual = This is not one of the usual cities, so it keeps no Shift record.
briefing-tuned-ride-run = You have tuned the ride, so this run sets no record.
briefing-back-standard = Back to the standard
briefing-use-last-tuning = Use your last tuning
briefing-tap-mark-ring = Tap a mark of the ring to set off.
briefing-touch-skips = A touch skips this.
briefing-drag-anywhere-set = Drag anywhere to set off.
briefing-steer-set-off = Steer with { $keys } to set off.
briefing-any-key-skips = Any key skips this.
briefing-rewinding = rewinding
briefing-frozen = frozen
briefing-slow-motion = slow motion
briefing-tune = Tune
dial-upright = Upright
dial-lean = Lean
dial-leaning = Leaning
dial-tipping = Tipping!
# The courier has fallen.
dial-down = Down
# For screen readers.
dial-spoken = { $word }: { $lean } of { $limit }
dial-share = { $word } { $percent }%
dial-figures = { $lean } of { $limit }
# The force of the key that is held.
dial-push = Push { $value }
dial-speed = Speed { $value }
gauge-the-purse = the purse
# Under the cash that is safely earned.
gauge-banked = banked
gauge-on-the-stack = on the stack
# Under the time that is left.
gauge-left = left
gauge-delivered = delivered
gauge-finished = finished
# Under the seconds left to finish, once someone has won.
gauge-last-call = last call
gauge-time = time
gauge-pick-up = pick up
gauge-hand-over = hand over
gauge-all-delivered = all delivered
gauge-in-the-race = in the race
gauge-place-in-field = { $place } of { $field }
# Under the time to beat. Keep the names in brackets.
gauge-for-medal =
    { $medal ->
        [Bronze] for bronze
        [Silver] for silver
        [Gold] for gold
       *[Top] for top
    }
gauge-hurry = hurry!
gauge-shift = shift
gauge-spilled-gather-it = spilled: gather it
# $due is gauge-due-in or common-late, here and below.
gauge-jobs = { $jobs } jobs, { $due }
gauge-pick-up-label = Pick up
gauge-any-parcel = any parcel
# $place is a common-ordinal.
gauge-place = { $place } place
gauge-fragile = FRAGILE, { $due }
gauge-heavy = heavy, { $due }
gauge-due-in = due in { $seconds }
gauge-dropped-it = Dropped it: -{ $cash }
gauge-paid = Delivered! +{ $seconds } s
gauge-paid-late = Late. +{ $seconds } s
gauge-fragile-parcel-ruined = The fragile parcel is ruined
gauge-rival-took-job = A rival took a job
tag-heavy = heavy
tag-fragile = fragile
# The parcel is for someone who is walking about.
tag-to-a-walker = to a walker
popup-spilled = Spilled!
popup-ruined-fetch-another = Ruined! Fetch another
popup-missed-it = Missed it!
popup-tip = { $stunt } { $cash }
popup-splosh = Splosh!
popup-glub = Glub!
popup-ker-plunk = Ker-plunk!
popup-thud = Thud!
popup-splat = Splat!
popup-oof = Oof!
popup-bonk = Bonk!
popup-boing = Boing!
popup-wallop = Wallop!
popup-whoa = Whoa!
popup-whoops = Whoops!
popup-wheee = Wheee!
tip-grind = Grind
tip-bumper = Bumper
tip-near-miss = Near miss
# The courier nearly fell, and recovered.
tip-save = Save
# The courier knocked a rival down.
tip-toppled = Toppled
# A jump.
tip-air = Air
tip-close-shave = Close shave
checkpoint-checkpoints = Checkpoints
checkpoint-last-checkpoint = { $key }: last checkpoint
checkpoint-press-start = Steer to ride on, or press { $key } for the start.
checkpoint-press-earlier = Steer to ride on, or press { $key } for the one before.
checkpoint-touch-start = Steer to ride on. The pause menu goes back to the start.
checkpoint-touch-earlier = Steer to ride on. The pause menu goes back to the one before.
checkpoint-only-unbroken-run = Only an unbroken run sets a record.
checkpoint-checkpoint-of = Checkpoint { $number } of { $count }
checkpoint-checkpoint = Checkpoint
checkpoint-with-time = { $name }: { $time }
# The same time as the ghost's.
checkpoint-tied = Tied
fall-hit-wall = You hit a wall
fall-rails-wobble-tipped = The rail's wobble tipped you
fall-went-water = You went in the water
fall-you-were-hit = You were hit
fall-stalled-rail = You stalled on the rail
fall-left-rail-over = You left the rail over a drop
fall-leaned-too-far = You leaned too far
# What would have saved a fall. $way is a point of the compass, such as fall-north.
fall-let-go-seconds = Let go { $seconds } s earlier
fall-let-go-turns =
    { $turns ->
        [0] Let go on that turn instead
        [one] Let go 1 turn earlier
       *[other] Let go { $turns } turns earlier
    }
fall-brake-seconds = Brake { $seconds } s earlier
fall-brake-turns =
    { $turns ->
        [0] Brake on that turn instead
        [one] Brake 1 turn earlier
       *[other] Brake { $turns } turns earlier
    }
fall-steer-seconds = Steer { $way } { $seconds } s earlier
fall-steer-turns =
    { $turns ->
        [0] Steer { $way } on that turn instead
        [one] Steer { $way } 1 turn earlier
       *[other] Steer { $way } { $turns } turns earlier
    }
fall-sprint-seconds = Sprint { $way } { $seconds } s earlier
fall-sprint-turns =
    { $turns ->
        [0] Sprint { $way } on that turn instead
        [one] Sprint { $way } 1 turn earlier
       *[other] Sprint { $way } { $turns } turns earlier
    }
fall-north-west = north-west
fall-west = west
fall-south-west = south-west
fall-south = south
fall-south-east = south-east
fall-east = east
fall-north-east = north-east
fall-north = north
# Of a direction key.
legend-safe-to-hold = Safe to hold
legend-risky-nearly-fall = Risky: you nearly fall
legend-hold-fall = Hold it and you fall
legend-lean-ring-fall = Your lean. At the ring, you fall
legend-safe = Safe
legend-risky = Risky
legend-fall = Fall
legend-ring-mark-each = The ring: a mark for each way
legend-rail-keep-bead = On a rail: keep the bead off the red
# $why is ghost-other-course, ghost-other-jobs or ghost-several-players.
ghost-ghost-left-out = The ghost is left out: { $why }.
ghost-ghost-ridden-under = The ghost was ridden under older rules.
ghost-ahead =
    { $ghost ->
        [Bronze] { $gap } s ahead of the bronze ghost
        [Silver] { $gap } s ahead of the silver ghost
        [Gold] { $gap } s ahead of the gold ghost
        [Top] { $gap } s ahead of the top ghost
        [best] { $gap } s ahead of your best
       *[other] { $gap } s ahead of the ghost
    }
ghost-ahead-friend = { $gap } s ahead of { $name }
ghost-behind =
    { $ghost ->
        [Bronze] { $gap } s behind the bronze ghost
        [Silver] { $gap } s behind the silver ghost
        [Gold] { $gap } s behind the gold ghost
        [Top] { $gap } s behind the top ghost
        [best] { $gap } s behind your best
       *[other] { $gap } s behind the ghost
    }
ghost-behind-friend = { $gap } s behind { $name }
# The same time as.
ghost-level-with =
    { $ghost ->
        [Bronze] Tied with the bronze ghost
        [Silver] Tied with the silver ghost
        [Gold] Tied with the gold ghost
        [Top] Tied with the top ghost
        [best] Tied with your best
       *[other] Tied with the ghost
    }
ghost-level-with-friend = Tied with { $name }
ghost-several-players = it was ridden by several players
ghost-other-jobs = it was ridden with other jobs or other scoring
ghost-other-course = it was ridden on another course, { $name }
ride-game-could-not = The game could not return to where you were. Your last run is in Replays.
ride-game-changed-since = The game has changed since that ride began, so it starts again.
ride-tuning-reloaded = Tuning reloaded.
ride-keeping-old-tuning = Keeping the old tuning. { $error }
ride-level-reloaded = Level reloaded.
ride-keeping-old-level = Keeping the old level. { $error }
ride-no-way-out = No way out from here
ride-pause-restart-hold = Pause to restart, or hold Rewind.
ride-press-restart-hold = Press { $restart } to restart, or hold { $rewind } to rewind.
gamepad-gamepad-connected = Gamepad connected
gamepad-gamepad-seat-unplugged = The gamepad of seat { $number } is unplugged. Plug it in again, or press a button on another.
gamepad-gamepad-disconnected = Gamepad disconnected
gamepad-gamepad-now-rides = This gamepad now rides in seat { $number }.

## After a ride

pause-others-ride = The others ride on
pause-paused = Paused
pause-resume = ▶ Resume
pause-last-checkpoint = 🏁 Last checkpoint
pause-restart = 🔄 Restart
pause-tuning = 🔧 Tuning
results-shift-over = Shift over
results-delivered = Delivered!
results-number-couriers-town = Number { $place } of the { $field } couriers in town
results-retry = 🔄 Retry
results-next-level = ⏩ Next level
results-nothing-to-add = nothing to add
results-watching-your-run = watching your run
results-coach = 🎓 Coach
results-all-attempts = 👥 All attempts
results-copy-challenge = 📋 Copy challenge
results-run-one-line = This run, as one line of text
results-new-under-outfit = New under Outfit: { $items }
results-next-item-with-gain = Stars: { $stars } (+{ $gained }). { $name } at { $price }.
# The next item of the outfit, and the stars that unlock it.
results-next-item = Stars: { $stars }. { $name } at { $price }.
results-result-could-not = The result could not be saved.
results-new-record = New record! It was { $figure }.
results-new-record-label = New record!
# $marks are mark- messages.
results-no-record-run = No record: this run was { $marks }.
results-your-best-is = Your best is { $figure }.
results-only-usual-cities = Only the usual cities keep a record.
results-best-todays-city = Your best in today's city!
results-your-best-in-todays-city = Your best in today's city is { $figure }.
results-copy-result = 📅 Copy result
results-three-lines-chat = three lines for a chat
results-race = 👥 Race { $name }
results-friend-ahead = { $gap } s ahead
results-split = Split { $number }
results-skipped = skipped
coach-staying-feet-here = Staying on your feet here gains at least { $seconds } s
coach-taking-this-jump = Taking this jump gains at least { $seconds } s
coach-taking-this-rail = Taking this rail gains at least { $seconds } s
coach-sprinting-out-corner = Sprinting out of this corner gains at least { $seconds } s
coach-sprinting-here = Sprinting here gains at least { $seconds } s
coach-pushing-on-here = Pushing on here gains at least { $seconds } s
coach-slowing-down-first = Slowing down first gains at least { $seconds } s
coach-better-line-here = A better line here gains at least { $seconds } s
drill-slower = { $gap } s slower than in your run.
# The same time as in your run.
drill-level-run = Tied with your run.
drill-quicker = { $gap } s quicker than in your run.
drill-again-with-key = Again, or pause ({ $key }) for the tips.
drill-again = Again, or pause for the tips.
drill-follow-both = { $advice }. Follow the line: steer as its arrows point, sprint on pink, brake on crosses.
drill-follow-brake = { $advice }. Follow the line: steer as its arrows point, brake on crosses.
drill-follow-sprint = { $advice }. Follow the line: steer as its arrows point, sprint on pink.
# $advice is a coach- message, which is a whole sentence.
drill-follow = { $advice }. Follow the line: steer as its arrows point.
daily-copied-paste-into = Copied. Paste it into a chat.
daily-route = Dangerous Deliveries route, { $day }
daily-shift = Dangerous Deliveries shift, { $day }
daily-medal = { $icon } { $medal } in { $time }
daily-delivered-in = 📦 Delivered in { $time }
daily-turn-by-turn = turn by turn
daily-falls =
    { $falls ->
        [0] { $squares } no falls
        [one] { $squares } 1 fall
       *[other] { $squares } { $falls } falls
    }

## Replays

watch-attempts =
    { $count ->
        [one] 1 attempt
       *[other] { $count } attempts
    }
watch-best = Best { $time }
watch-unverified-recorded-under = Unverified: recorded under other rules. This is its stored path.
watch-ridden-under-older = Ridden under older rules, and shown as it was.
watch-drag-orbit-pinch = Drag to orbit, and pinch to zoom.
watch-y-changes-camera = Y changes the camera. The right stick orbits.
watch-pauses-left-right = A pauses. Left and Right jump. Up and Down set the speed. X saves a GIF.
watch-c-changes-camera = C changes the camera. Drag or W A S D to orbit.
watch-space-pauses-left = Space pauses. Left and Right jump. Up and Down set the speed. G saves a GIF. H hides this.
watch-v-changes-seat = V changes the seat
watch-all = All
watch-seat = Seat { $number }
# Practise this piece of advice.
watch-drill-it = Drill it
watch-drill-it-p = Drill it (P)
watch-again = Again
watch-gif = GIF
watch-saves-up-seconds = Saves up to { $seconds } seconds
watch-export = Export
watch-saves-replay-file = Saves this replay as a file of its own
# The usual camera, with north at the top.
camera-north = North
camera-follow = Follow
camera-trackside = Trackside
camera-orbit = Orbit
replays-last-run-each = Your last run and each best are kept. To race a friend, paste their code or open their replay.
replays-unusable = { $name }: { $error }
replays-replays = Replays
replays-diverged = the run diverges from the recording at tick { $tick }: the { $what } differs
replays-other-rules = recorded under version { $version } of the rules, and this game has version { $own }: it can be watched but not verified

## Help and controls
##
## An action- is what a key does. Pause, Rewind, Map, Sprint, Brake and Wait are also on touch buttons
## with 7 letters' room. A key- is what is printed on a key in your country.

help-balance = Balance
help-speed-text = Steering pushes you; it does not place you. Turn early, because you drift.
help-speed = Speed
help-balance-text = Turns tip it, and at the dial's rim you fall. At speed a right angle is safe and anything sharper is not: brake first.
help-sprint = Sprint
help-sprint-text = It buys speed with Balance: hold it on straights, and let go before corners. Each parcel on the stack makes a lean last longer.
help-walls-text = A bump is a fall. Ramps slow or speed you, and parapets only turn you back.
help-walls = Walls
help-grind-rails = Grind rails
help-grind-rails-text = Ride on along them. Tap against the lean, press into a bend, and hold sideways to hop off.
help-gates-text = They open one way. Bumpers and bins just bounce.
help-gates = Gates
help-boost-rails-text = They push the way their chevrons point, whichever way you go.
help-boost-rails = Boost rails
help-traffic = Traffic
help-traffic-text = Whatever is red and moves can knock you down. Water has no fence, so take kickers at speed.
help-how-to-ride = How to ride
help-windows-sprint-if = On Windows, sprint with { $key } if you steer on the numeric pad, or if tapping Shift brings up Sticky Keys.
keys-drag-anywhere = Drag anywhere
keys-steer = Steer
keys-other-thumb = Other thumb
keys-hold-sprint-brake = Hold Sprint or Brake
keys-tap-a-mark = Tap a mark
keys-one-step-turn = One step, turn by turn
keys-none = (no key)
# Its spaces are no-break spaces.
keys-one-or-other = { $name } or { $other }
keys-after-label = { $words } ({ $key })
keys-left-stick = Left stick
keys-steer-two-once = Steer; two at once for a diagonal
keys-diagonals = Diagonals
# The letters are those of a US keyboard.
keys-as-on-us-layout = { $names } (US)
keys-arrows = arrows
action-brake = Brake
action-sprint = Sprint
action-north = North
action-west = West
action-south = South
action-east = East
action-north-west = North-west
action-north-east = North-east
action-south-west = South-west
action-south-east = South-east
action-wait = Wait
action-restart = Restart
action-last-checkpoint = Last checkpoint
action-rewind = Rewind
action-map = Map
action-zoom-in = Zoom in
action-zoom-out = Zoom out
action-switch-clock = Switch clock
action-tuning-panel = Tuning panel
action-slow-motion = Slow motion
action-freeze = Freeze
action-single-step = Single step
action-standard-last-tuning = Standard or last tuning
key-on-us-layout = US { $key }
# On the numeric pad.
key-on-numpad = Num { $key }
key-on-gamepad = Pad { $key }
key-space = Space
key-enter = Enter
key-esc = Esc
key-tab = Tab
key-backspace = Backspace
key-delete = Delete
key-shift = Shift
key-right-shift = Right Shift
key-up = Up
key-down = Down
key-left = Left
key-right = Right
# A gamepad's button, like key-select. The thumbs are its sticks, pressed in.
key-start = Start
key-select = Select
key-leftthumb = LeftThumb
key-rightthumb = RightThumb
# One or two letters each.
compass-n = N
compass-ne = NE
compass-e = E
compass-se = SE
compass-s = S
compass-sw = SW
compass-w = W
compass-nw = NW

## Options

options-options = Options
options-clock = Clock
options-turn-turn-world = Turn by turn, the world waits for each move.
options-game-speed = Game speed
options-slower-runs-keep = Slower runs keep records of their own.
options-no-fall-assist = No-fall assist
options-next-run-turns = From the next run, turns and walls cannot knock you down. Its records are kept apart.
options-camera-zoom = Camera zoom
options-camera-shake = Camera shake
options-without-there-no = Without it there are no fly-overs, and the camera swings only if you ask it to.
options-flashes = Flashes
options-gamepad-rumble = Gamepad rumble
options-game-cannot-make = The game cannot make a gamepad rumble on macOS.
options-full-screen = Full screen
options-vsync = Vsync
options-interface-size = Interface size
options-quality = Quality
options-auto-chosen-steps = Auto has chosen { $quality }. It steps down when frames are slow.
options-auto-suits-graphics = Auto suits the graphics card, and steps down when frames are slow.
options-render-scale = Render scale
options-draws-town-fewer = Draws the town with fewer pixels. Text stays sharp.
options-balance-in-figures = Balance in figures
options-your-name = Your name
options-goes-challenges-shows = It goes on your challenges, and shows in network games.
options-levels = Levels
options-replays = Replays
options-exports = Exports
options-tunings = Tunings
options-open-a-folder = Open a folder
options-exports-replays-gifs = Exports has the replays and the GIFs that you save while watching a replay.
options-volume = Volume
options-music = Music
options-effects = Effects
options-on = On
options-off = Off
options-game = Game
options-display = Display
options-sound = Sound
options-controls = Controls
options-sharing = Sharing
quality-auto = Auto
quality-low = Low
quality-medium = Medium
quality-high = High
controls-ctrl-w-closes = Ctrl with W closes a browser's tab. Choose Ctrl to remove it.
controls-choose-key-remove = Choose a key to remove it.
controls-choose-key-remove-letters = Choose a key to remove it. Letters are a US keyboard's until you press them.
controls-press-key-esc = Press a key, or Esc
# No more keys can be added.
controls-full = Full
controls-add = + Add
controls-add-to = Add to { $action }
controls-no-key = No key!
# The key has other actions too.
controls-also = { $name }: also { $others }!

## Outfit

outfit-boards = Boards
outfit-couriers-board = Courier's board
outfit-longboard = Longboard
outfit-surfboard = Surfboard
outfit-rocket = Rocket
outfit-golden-board = Golden board
outfit-neon-board = Neon board
outfit-helmets = Helmets
outfit-plain-helmet = Plain helmet
outfit-propeller = Propeller
outfit-cats-ears = Cat's ears
outfit-horns = Horns
outfit-crown = Crown
outfit-halo = Halo
outfit-trails = Trails
outfit-wheel-marks = Wheel marks
outfit-chalk-trail = Chalk trail
outfit-neon-trail = Neon trail
outfit-fire-trail = Fire trail
outfit-rainbow-trail = Rainbow trail
outfit-stardust-trail = Stardust trail
outfit-your-stars = Your stars: { $stars }. Each medal and each side goal in Routes is one.
outfit-number-stars-item = A number is the stars that an item takes.
outfit-outfit = Outfit
outfit-with-price = { $name }: { $price }
outfit-it-takes-stars = It takes { $price } stars

## Playing together

together-race = 🏁 Race
together-first-deliver-all = first to deliver all, with contact
together-rush = 💰 Rush
together-shared-jobs-topple = shared jobs: topple them and take their stack
together-crew = 💪 Crew
together-one-clock-one = one clock and one purse
together-cup = 🏆 Cup
together-two-races-two = two races and two rushes, for points
together-somewhere-new = somewhere new
together-gentle-route-start = a gentle route, to start
together-drawn-by-lot = drawn by lot
together-where = 🗺 Where
together-rivals = 👤 Rivals
together-skill = ⭐ Skill
together-network-unusable = The network cannot be used: { $error }.
together-together = Together
together-two-four-couriers = Two to four couriers, who really collide. Race a route, fight over a city's jobs, or work them as a crew.
together-against-rivals-gamepads = against rivals, or gamepads
together-gamepads-two-keyboard = gamepads, or two on a keyboard
together-one-screen = 🎮 One screen
together-host-a-game = 🏠 Host a game
together-and-invite-friends = and invite friends
together-desktops-invitation = a desktop's, by invitation
together-invitation-nearby = by invitation, or nearby
together-join-a-game = 🔌 Join a game
together-gone-rival-rides = { $name } has gone, and a rival rides on.
together-fell-out-step = { $name } fell out of step with your game.
together-is-back = { $name } is back.
skill-easy = Easy
skill-normal = Normal
skill-hard = Hard
seats-player = Player { $number }
seats-one-screen = One screen
seats-gamepad-joins-any = A gamepad joins with any button
seats-join-press-left = To join, press left Shift, right Shift, or any gamepad button
seats-wasd-shift-f = WASD, Shift or F, Space
seats-arrows-shift-enter = Arrows, Shift or /, Enter
seats-touch-screen = Touch screen
seats-gamepad = Gamepad
seats-gamepad-unplugged = Gamepad, unplugged
seats-give-up-seat = Give up the seat
seats-once-someone-joined = once someone has joined
seats-start = ▶ Start
entrant-join = 👤 Join
# Light, Middle and Heavy are a courier's weight.
entrant-light = Light
entrant-corners-best-knocked = Corners best, and is knocked about
entrant-heavy = Heavy
entrant-wins-bounce-tips = Wins a bounce, and tips soonest
entrant-middle = Middle
entrant-ride-when-ride = As you ride when you ride alone
entrant-colour = Colour
lobby-your-game = Your game
# Asking the host to be let in.
lobby-knocking = Knocking
lobby-calling-host-again = Calling the host again
lobby-waiting-host = Waiting for the host
lobby-through = Through { $relay }.
# An empty seat.
lobby-free = Free
lobby-the-host = The host
lobby-start = ▶ Start
invite-invite-nearby = 🏠 Invite nearby
invite-they-join-code = Or they join { $address } with the code
invite-invite-over-internet = 🌐 Invite over the internet
# $relay is join-own-relay or join-public-relay, wherever it appears.
invite-contacts-cannot-read = This contacts { $relay }. It cannot read the game.
invite-calling = Calling { $relay }
invite-no-answer-still = No answer from { $relay }. Still trying.
invite-open-internet-through = Open to the internet, through { $relay }.
invite-copied-near = Copied. Send it to a friend on your network, who pastes it into the game.
invite-copied-far = Copied. Send it to a friend anywhere, who pastes it into the game.
join-bad-code = a room code is a word of 1 to { $most } characters
join-invitation-damaged = the invitation is damaged
join-invitation-newer-game = the invitation is from a newer game; update this one
# "number 0" is a company's name.
join-public-relay = a public relay of number 0, the makers of iroh (iroh.link)
join-own-relay = the relay at { $host }
# $cause is join-bad-code or join-bad-address.
join-will-not-do = That will not do: { $cause }.
join-join-a-game = Join a game
join-invited-game-across = You are invited to a game across the internet.
join-joining-contacts-cannot = Joining contacts { $relay }. It cannot read the game.
join-invited-game-local = You are invited to a game on your local network.
join-paste-an-invitation = 📋 Paste an invitation
join-join = ▶ Join
# Players, seats, and a network address.
join-game-found = { $players } of { $seats }, at { $address }
join-games-local-network = Games on your local network show here. For any other, type its address.
join-room-code = Room code
join-the-hosts-address = The host's address
join-bad-address = an address is a number such as 192.168.1.20 or 192.168.1.20:{ $port }
room-other-version = The host has another version of the game. You both need the same one.
room-no-answer = No game answered. Check that the host's is still open, and that you are on its network or have an invitation over the internet.
room-no-relay = The invitation's relay does not answer. Check your connection to the internet.
room-no-network = The network cannot be used on this machine.
room-needs-relay = A browser needs an invitation over the internet. Ask the host to choose "Invite over the internet".
room-wrong-code = That is not this game's room code. Ask the host for its invitation.
room-too-many-tries = There have been too many wrong codes from here. Try again in ten seconds.
room-full = That game is full.
room-begun = That game has begun. You can join when the host is back in the lobby.
room-host-left = The host has left.
room-host-lost = The connection to the host was lost. Join again to come back to your seat.
room-desync = Your game fell out of step with the host's, and cannot go on.
room-too-large = The level is too large to send: the limit is 2 MB.
room-no-deliveries = A Race needs a level with deliveries, and this one has none.
room-no-stops = A Rush or a Crew needs a level with two stops or more, such as `city` writes.
room-unreadable = The host's level cannot be ridden here. It may have obstacles that this game lacks.
round-calling-host-again = Calling the host again
round-rival-rides-while = A rival rides for you while you catch up
round-waiting-others = Waiting for the others
round-round-of = Round { $number } of { $of }.
round-rush-bank-most = Rush: bank the most. A fall spills a stack for anyone
round-crew-every-delivery = Crew: every delivery buys you all more time
round-race = Race: { $name }
round-go = Go!
scores-the-crew-made = The crew made { $cash }
scores-wins-the-cup = { $name } wins the cup!
scores-wins = { $name } wins!
# A tie.
scores-a-dead-heat = A dead heat!
scores-too-late = too late
scores-round-of = Round { $number } of { $of }: { $level }
scores-again = 🔄 Again
scores-next-round = ⏩ Next round
scores-host-chooses-what = The host chooses what comes next.
scores-lobby = 🚪 Lobby

## Sharing and saving
##
## An $error comes from the system or from a parser, in English.

sharing-could-not-kept = It could not be kept: { $error }.
sharing-routes-now-lists = Routes now lists it under Your levels.
sharing-run-did-not = That run did not open: { $error }.
sharing-sign-set-name = To sign it, set your name in the options.
sharing-no-code = No code: { $error }.
sharing-copied-long = Copied, { $count } characters. It is long: some chats will send it as a file.
sharing-copied = Copied, { $count } characters. Paste it to a friend, who pastes it into the game.
sharing-could-not-saved = It could not be saved: { $error }.
sharing-no-file-manager = No file manager would open { $folder }
sharing-paste-a-code = Paste a code
sharing-race-challenge-copied = Race a challenge that you have copied
sharing-open-a-file = Open a file
sharing-level-replay-street = A level, a replay or a street map
sharing-clipboard-holds-no = The clipboard holds no code. Copy a friend's challenge or invitation first.
sharing-did-not-open = That did not open: { $error }.
sharing-leave-game-first = Leave this game first.
sharing-go-back-menus = Go back to the menus first.
saves-what-could-not = What could not be saved before is saved now.
saves-from-newer-game = { $file } is from a newer version of the game, and is left as it is. This version saves to { $other }.
saves-damaged-file-kept = A damaged file was kept aside as { $aside }. { $error }
files-dialog-title = Open a level, a replay or a street map
files-none-chosen = No file was chosen. If no dialog showed, install xdg-desktop-portal or zenity.

## Why the game has stopped

failure-no-display = The game has stopped: no display to open a window on: run the game on a desktop, or check DISPLAY or WAYLAND_DISPLAY.
failure-no-adapter = The game has stopped: no GPU adapter found: install a graphics driver (on Linux a Vulkan one, such as mesa-vulkan-drivers).
failure-no-keyboard-library = The game has stopped: the library libxkbcommon-x11 is missing: install it (on Debian, libxkbcommon-x11-0).
failure-device-lost = The game has stopped: the graphics device was lost, as happens when its driver is reset or updated.
failure-out-of-memory = The game has stopped: the graphics device ran out of memory: try a lower Quality.
failure-refused-to-draw = The game has stopped: the graphics device refused to draw ({ $error }).
failure-bug = The game has stopped: it has a bug ({ $error }).
failure-error = The game has stopped: it met an error.
failure-log = Its log is { $path }

## The web page
##
## Its script reads these without Fluent, so each is one plain line.

page-loading = Loading
page-starting = Starting
page-start-again = Start again
page-done = Done
page-text = Text
page-copy-by-hand = The browser keeps the clipboard from this page. Copy this link yourself:
page-no-clipboard-by-touch = The browser keeps the clipboard from this button. Open your friend's link instead.
page-no-clipboard = The browser keeps the clipboard from this button. Press Ctrl+V, or Cmd+V on a Mac.
page-no-dialog = The browser would not show its dialog. Drop the file on this page.
page-graphics-lost = The browser has taken the graphics away. Returning to where you were.
page-graphics-lost-again = The browser has taken the graphics away again. Your place is kept.
page-stopped = The game has stopped. Your saves are kept.
page-not-loaded = The game could not be loaded: { $error }
page-no-webgl = The game needs WebGL 2, which this browser lacks or has switched off.
page-updating = Starting the new version

## The tuning panel
##
## A constant- is a slider's label of about 14 letters, and the about- of the same name describes it.
## A lean- is a cause of lean.

sheet-show = Show
sheet-hide = Hide
tuner-two-sets = Two sets of constants. { $key } switches in mid-ride.
tuner-copy = Copy
tuner-show = Show
tuner-plots = Plots
tuner-causes = Causes
# Changes of direction.
tuner-turns = Turns
tuner-changed = Changed ({ $count })
tuner-all = All
tuner-dampings = Dampings
tuner-search = Search
tuner-no-constant-matches = No constant matches.
tuner-nothing-differs-standard = Nothing differs from the standard.
tuner-reset = Reset
tuner-levels-standard-tuning = The level's standard tuning
tuner-replace = Replace
tuner-load = Load
tuner-nothing-saved-yet = Nothing saved yet
tuner-tools = Tools
tuner-loop = Loop
tuner-more = More
tuner-loop-share-code = The loop, as a share code
tuner-slow = Slow
tuner-freeze = Freeze
# Play one tick.
tuner-step = Step
preset-forgiving = forgiving
# A tuning that slides.
preset-ice = ice
preset-classic = classic
export-as-ron = As RON
export-file-tuning = A file for --tuning
export-as-rust = As Rust
export-value-activerules-set = A value for ActiveRules::set_tuning
export-as-set-flags = As --set flags
export-what-differs-levels = What differs from this level's
feel-speed = Speed
feel-how-fast-streets = How fast the streets go by.
feel-grip = Grip
feel-how-quickly-start = How quickly you start, turn and stop.
feel-forgiveness = Forgiveness
feel-how-much-lean = How much lean and knock you stay up through.
group-dampings = Dampings
group-riding = Riding
group-falling = Falling
group-rails = Rails
group-sprint-and-stack = Sprint and stack
group-ground-and-weather = Ground and weather
group-jumps = Jumps
constant-speed-damp = Glide
constant-balance-damp = Lasting lean
constant-brake-damp = Soft brake
constant-rail-damp = Rail glide
constant-rail-cross-damp = Rail slip
constant-prop-damp = Prop glide
constant-push = Leg power
constant-max-speed = Speed limit
constant-pace = Game pace
constant-step-time = Step length
constant-climb-factor = Uphill
constant-descent-factor = Downhill
constant-reach = Parcel reach
constant-turn-factor = Tippiness
constant-fall-threshold = Lean limit
constant-dead-zone = Free turn
constant-rest-speed = Safe speed
constant-bump-speed = Wall crash
constant-hit-speed = Traffic crash
constant-impact-lean = Knock
constant-fall-time = Time down
constant-water-time = Time in water
constant-rail-boost = Boost
constant-rail-wobble = Wobble
constant-rail-correction = Steadying
constant-rail-bend-lean = Bend lean
constant-rail-bend-answer = Leaning in
constant-rail-slope-pull = Slope pull
constant-stop-speed = Stall speed
constant-sprint-push = Sprint power
constant-sprint-lean = Sprint lean
constant-stack-lean = Top-heaviness
constant-stack-recovery = Steadiness
constant-ice-damp = Ice glide
constant-ice-grip = Ice grip
constant-mud-damp = Mud glide
constant-cobble-rattle = Rattle
constant-wind-push = Gust push
constant-wind-lean = Gust lean
constant-kicker-lift = Ramp lift
constant-gravity = Gravity
constant-landing-lean = Hard landing
about-speed-damp = Share of Speed kept each step. Higher is icier.
about-balance-damp = Share of the lean kept each step.
about-brake-damp = Share of Speed kept each step of braking.
about-rail-damp = Share of Speed kept each step of a grind.
about-rail-cross-damp = Share of Speed across a grind kept each step.
about-prop-damp = Share of a prop's Speed kept each step.
about-turn-factor = How much a turn tips the Balance.
about-push = Speed that a direction key adds each step.
about-max-speed = Limit on each component of Speed.
about-fall-threshold = The lean at which a courier falls.
about-dead-zone = Changes of heading below this do not lean.
about-rest-speed = Below this Speed, turns cost no Balance.
about-bump-speed = Speed into a wall that makes a fall.
about-stop-speed = Below this Speed, a rail drops its rider.
about-step-time = Seconds that one step lasts.
about-pace = Cells a second for each unit of Speed.
about-fall-time = Seconds on the ground after a fall.
about-climb-factor = Multiplies Speed on a step up.
about-descent-factor = Multiplies Speed on a step down.
about-impact-lean = Lean for each unit of Speed a bounce changes.
about-rail-boost = Speed that a boost rail adds each step.
about-rail-wobble = Lean that a grind adds each step. 0 is off.
about-rail-correction = Lean that a sideways key takes off a step.
about-sprint-push = Multiplies the push of a sprint.
about-sprint-lean = Share of the threshold at which a sprint leans.
about-stack-lean = What each parcel adds to a sprint's lean.
about-stack-recovery = Multiplies how fast a lean fades, for each parcel.
about-reach = Cells from which a parcel changes hands.
about-ice-damp = Share of Speed kept each step on ice, braking or not.
about-ice-grip = Share of a push that ice lets through.
about-mud-damp = Share of Speed kept each step in mud.
about-cobble-rattle = Lean that cobbles add a step, for each unit of Speed.
about-wind-push = Speed that a gust adds each step.
about-wind-lean = Lean that a gust adds each step.
about-hit-speed = Speed into something moving that makes a fall.
about-kicker-lift = Levels a second that a jump climbs, for each unit of Speed.
about-gravity = Levels a second that a flight's climb loses each second.
about-landing-lean = Lean for each level that a flight drops.
about-water-time = Seconds that a fall into water costs.
about-rail-bend-lean = Lean for each unit of Speed that a rail's bend changes.
about-rail-bend-answer = Share of that lean which a key into the bend cancels.
about-rail-slope-pull = Speed that a rail takes each step, rising a level a cell.
slider-valid-fraction = Valid strictly between 0 and 1. Standard { $standard }.
slider-valid-span = Valid from { $low } to { $high }. Standard { $standard }.
slider-half-life-s = Half-life { $seconds } s.
slider-reset-to = Reset to { $standard }
loop-part-ride = Part of the ride
loop-loop-last-ride = Loop the last ride
loop-back-loop = Back to the loop
loop-plays-while-tune = It plays while you tune.
loop-ride-little-first = Ride a little first.
loop-a-tick-back = A tick back
loop-a-tick-on = A tick on
# A verb: leave the loop and ride.
loop-ride = Ride
loop-or-just-steer = Or just steer
loop-time = { $now } of { $length } s
loop-scrubber = Scrubber
# A noun, for screen readers.
loop-whole-ride = Ride
loop-start-loop = Start of the loop
loop-end-loop = End of the loop
loop-brake = brake
# No key is held.
loop-roll = roll
loop-stopping-point = Stopping point
loop-drag-the-stop = Drag the stop
keypad-key = Key { $key }
plot-lean = Lean
plot-of-fall-threshold = of fall_threshold
plot-peak-lean = Peak lean
plot-top-speed-in-cells = top { $top }, or { $cells } cells a second
plot-speed = Speed
plot-top-speed = Top speed
plot-dashes-ride-went = Dashes are the ride as it went. Drag a ring, and its constant is solved for.
plot-last-ten-seconds = Your last ten seconds. Loop them to drag a peak.
plot-falls = { $value } falls
causes-lean-by-cause = Lean, by cause
causes-part = { $share } { $cause }
# "inst" is the equation's name for the push.
causes-speed-damping-inst = Speed × damping + inst
causes-no-step-being = No step is being taken.
causes-balance-damping-turn = Balance × damping + turn
causes-rail-moves-lean = The rail moves the lean.
causes-pairs-east-north = Pairs are (east, north). A tick is a part of a step, so it keeps more and adds less.
lean-turn = Turn
lean-sprint = Sprint
lean-rail = Rail
lean-wind = Wind
lean-cobbles = Cobbles
lean-zone = Zone
lean-bounce = Bounce
lean-landing = Landing
lean-earlier = Earlier
turns-which-turns-survive = Which turns survive
turns-speed = Speed
turns-falls = falls
turns-deepest-lean-fall = The deepest lean. You fall at 100%.

## The Lab
##
## Each scene has a title of about 14 letters, advice, a goal, and the captions of its demonstration.
## The game finds a lab- message by its English, which is in examples/.

labs-of-done = { $passed } of { $count } done.
labs-small-scenes-each = Small scenes that each show one thing, with a goal to try.
labs-course-tuning-constant = A course in tuning, a constant at a time.
labs-lab = Lab
scene-loop-scene-game = That loop is in a scene that this game does not have.
scene-scene = Scene
scene-demo = Demo
scene-yes = Yes
scene-no = No
scene-point-at-a-slider = One slider does it. Point at each to see what it could do.
scene-hold-a-slider = One slider does it. Hold each to see what it could do.
scene-passed = Passed!
scene-not-yet = Not yet
scene-done = Done! { $goal }
scene-tries-again = { $key } tries again.
scene-pause-to-restart = Pause to restart.
scene-goal-allows-no = The goal allows no fall.
scene-goal = Goal: { $goal }
scene-next = Next: { $scene }
scene-watch-the-demo = Watch the demo
scene-loop-the-demo = Loop the demo
scene-step = Step
scene-one-tick-hold = One tick. Hold it for more.
scene-loop = Loop
scene-scrub-tune = To scrub it, and tune with it
scene-demo-steer-take = Demo: steer to take over.
scene-flag = Flag
scene-speed = Speed { $value }
scene-balance = Balance { $value }
scene-before = before { $value }
scene-after = after { $value }
# The line at right angles to a wall.
scene-normal = normal
check-between = { $least } to { $most }
check-or-more = { $least } or more
check-at-most = { $most } at most
# $asked is check-between, check-or-more or check-at-most, here and below.
check-leans = Leans { $value }% ({ $asked })
check-stays-up = Stays up
check-leaves-alone = Leaves { $name } alone
check-top-speed = Top speed { $value } ({ $asked })
check-stops-in-cells = Stops in { $value } cells ({ $asked })
check-glides-cells = Glides { $value } cells ({ $asked })
check-still-leans = Still leans { $value }% ({ $asked })
board-mass-of = Mass of { $name }
board-crossing-overlap = Parallel, and overlapping
board-crossing-parallel = Parallel: dot(perp(u), v) = 0
board-crossing-miss = t = { $t }, s = { $s }: a miss
board-crossing-rebound = t = { $t }, s = { $s }: a rebound
lab-platform = Platforms
lab-platform-advice = One level up slows you and one down speeds you up. Climb the ramps, then try the parapet on the north side, and the same drop from below.
lab-platform-demo-1 = Each step up multiplies Speed by climb_factor.
lab-platform-demo-2 = A drop of two has a parapet: you rebound.
lab-platform-demo-3 = Each step down multiplies it by descent_factor.
lab-wall = Walls
lab-wall-advice = Brake in time and a wall only turns you back. Hit it faster than bump_speed and you fall. Set bump_speed to 0, and every touch counts.
lab-wall-goal = Touch the big wall, and stay up
lab-wall-demo-1 = Below bump_speed, a wall only turns you back.
lab-wall-demo-2 = Back for a run-up.
lab-wall-demo-3 = Above it, you fall.
lab-rail-grind = Grind rails
lab-rail-grind-advice = Ride on within 60° of the rail and keep pushing. The lean grows: tap sideways against it. Hold sideways to hop off, but not over the gap, and never stop.
lab-rail-grind-goal = Grind across the gap
lab-rail-grind-demo-1 = Ride on at a slant, and it catches you.
lab-rail-grind-demo-2 = The lean grows across the rail.
lab-rail-grind-demo-3 = A tap against it sets you upright.
lab-rail-grind-demo-4 = The rail keeps nearly all your Speed.
lab-rail-boost = Boost rails
lab-rail-boost-advice = Ride with the chevrons and you fly; ride against them and you crawl. Nothing holds you on, and crossing one shoves you sideways.
lab-rail-boost-goal = Reach the speed limit with no sprint
lab-rail-boost-demo-1 = It adds rail_boost to every step.
lab-rail-boost-demo-2 = Over to the other one,
lab-rail-boost-demo-3 = which runs the other way.
lab-rail-path = Rail paths
lab-rail-path-advice = A bend throws your lean outwards: just before it, press the way that the rail goes next. Keep pushing up the last climb, and its end throws you on to the second rail.
lab-rail-path-goal = Land on the second rail
lab-rail-path-demo-1 = Keep pushing up the climb.
lab-rail-path-demo-2 = Press into each bend, just before it.
lab-rail-path-demo-3 = The last climb throws you on to the second rail.
lab-rail-path-demo-4 = Press into its bends too,
lab-rail-path-demo-5 = all the way down.
lab-one-way = One-way gates
lab-one-way-advice = Go through with the arrows, then try to come back the same way. The rebound shoves your Balance by impact_lean. The northern gate leads home.
lab-one-way-goal = Come home through the northern gate
lab-one-way-demo-1 = With the arrows, it is open.
lab-one-way-demo-2 = Against them it is a boundary, and you rebound.
lab-one-way-demo-3 = The northern gate leads home.
lab-bumper = Bumpers
lab-bumper-advice = A bumper turns you faster than you could turn yourself, and never knocks you down on its own. Clip one off-centre to take a corner at full speed.
lab-bumper-goal = Bounce off a bumper, and away north
lab-bumper-demo-1 = Straight at a bumper.
lab-bumper-demo-2 = All the Speed comes back, along the normal.
lab-bumper-demo-3 = Off-centre, only the part along the normal turns round.
lab-bounce = Bounces
lab-bounce-advice = Drag a and b. Along the dashes, each is mirrored about their common speed x.
lab-bounce-goal = Be sent back west by a prop
lab-bounce-demo-1 = You weigh 70, and this 10: it flies.
lab-bounce-demo-2 = This weighs 70: it takes your Speed.
lab-bounce-demo-3 = This weighs 400: it sends you back.
lab-line-intersection = Line intersection
lab-line-intersection-advice = Drag A, B, v and u. They meet when t and s both lie from 0 to 1.
lab-line-intersection-goal = Glance off the wall above Speed 1.5
lab-line-intersection-demo-1 = v is your next step. Along the wall, the lines are parallel.
lab-line-intersection-demo-2 = Now they cross, t steps ahead.
lab-line-intersection-demo-3 = Once t is below 1, the rest of the step is reflected.
lab-sprint = Sprint
lab-sprint-advice = Hold Sprint on the straight and watch the dial: it settles short of a fall. A right angle on top of that is a fall, so let go as you turn.
lab-sprint-goal = Sprint north along the far side
lab-sprint-demo-1 = The lean settles at sprint_lean of a fall.
lab-sprint-demo-2 = Let go for the corner,
lab-sprint-demo-3 = and sprint again out of it.
lab-stack = The stack
lab-stack-advice = Take all three, and sprint. The lean fades slowly now, so let go well before a corner. What a fall spills has to be gathered.
lab-stack-goal = Pass Speed 3 with all three
lab-stack-demo-1 = Take all three.
lab-stack-demo-2 = The sprint leans further with each.
lab-stack-demo-3 = A corner on top of that spills them.
lab-ice = Ice
lab-ice-advice = Arrive at the speed and on the line that you want: on ice the brake does nothing, and a turn takes an age.
lab-ice-goal = Come to rest on the ice
lab-ice-demo-1 = On to the ice at a run.
lab-ice-demo-2 = The brake does nothing here.
lab-ice-demo-3 = And a push does little.
lab-mud = Mud
lab-mud-advice = Through the mud is shorter, and round it is quicker. A sprint helps, and so does arriving fast.
lab-mud-goal = Be at the far end within 4 seconds
lab-mud-demo-1 = Mud keeps less Speed each step.
lab-mud-demo-2 = Round it is longer, and quicker.
lab-cobbles = Cobbles
lab-cobbles-advice = Straight across is safe even at a sprint, but the rattle leaves no Balance for a turn. Take corners on cobbles at a run.
lab-cobbles-goal = Ride north on the cobbles above Speed 3
lab-cobbles-demo-1 = The stones throw the lean to each side in turn.
lab-cobbles-demo-2 = At a run they rattle less,
lab-cobbles-demo-3 = which leaves Balance for a turn.
lab-wind = Wind
lab-wind-advice = Streaks come just before a gust. Steer a little into it, or wait for the lull.
lab-wind-demo-1 = A gust adds to both Speed and Balance.
lab-zone = Own zones
lab-zone-advice = On the violet strip, push is three times as strong. A level can give any patch of ground a tuning of its own.
lab-zone-goal = Leave the strip at the speed limit
lab-zone-demo-1 = The usual push.
lab-zone-demo-2 = Three times the push, up to max_speed.
lab-kicker = Kickers
lab-kicker-advice = A run clears the narrow canal, and a sprint the wide one. No key counts in the air, and the landing shoves your lean forwards.
lab-kicker-demo-1 = A run clears two cells.
lab-kicker-demo-2 = A sprint climbs faster, and clears five.
lab-ledge = Ledges
lab-ledge-advice = Ride off where the stripes are. The higher the drop, the harder the landing shoves your lean. Line up with the rail, and you land in a grind.
lab-ledge-goal = Land on the rail
lab-ledge-demo-1 = No parapet where the stripes are.
lab-ledge-demo-2 = The landing shoves the lean forwards.
lab-water = Water
lab-water-advice = Nothing stops you at the quay. Follow the causeway, and brake before its corner.
lab-water-demo-1 = No parapet: in you go, and back to the bank.
lab-water-demo-2 = The causeway is the way over.
lab-van = Vans
lab-van-advice = The ring knows where they will be: cross when your key shows safe. A van that catches you up gently gives you a shove.
lab-van-demo-1 = Wait for a gap.
lab-van-demo-2 = Cross both lanes without a touch.
lab-tram = Trams
lab-tram-advice = It rings when you are in its way. Cross ahead of it at a sprint, or let it pass and cross behind.
lab-tram-demo-1 = Watch where it is,
lab-tram-demo-2 = and cross where it is not.
lab-person = People
lab-person-advice = They are slow and small, so weave between them. Brush one gently and you only bounce.
lab-person-demo-1 = They stroll to a timetable.
lab-person-demo-2 = Go through the gaps.
lab-crane = Cranes
lab-crane-advice = The load is fastest in the middle of its swing. Pass behind it, just as it goes by.
lab-crane-demo-1 = The load swings by: pass behind it.
lab-crane-demo-2 = And behind the next.
lab-barrier = Barriers
lab-barrier-advice = Its lamps flash before it drops. Sprint to beat it, or slow down and arrive as it lifts.
lab-barrier-demo-1 = Sprint under the first while it is up.
lab-barrier-demo-2 = The second is shut: wait for it.
lab-barrier-demo-3 = It lifts. Go!
lab-drawbridge = Drawbridges
lab-drawbridge-advice = Its lamps flash before it lifts, and whoever is on it then goes in. Sprint across, or wait.
lab-drawbridge-demo-1 = Sprint while it is down.
lab-drawbridge-demo-2 = Its lamps flash, and then it lifts.
lab-ferry = Ferries
lab-ferry-advice = Board while its lamps are lit, and brake: the deck is short. Your Speed counts from the deck, so you can leave at a run.
lab-ferry-demo-1 = Board while it waits.
lab-ferry-demo-2 = Speed is 0, and the deck carries you.
lab-ferry-demo-3 = Ride off at the other bank.
lab-course-1 = Stop short
lab-course-1-advice = Stop from a sprint within two cells, without losing top speed.
lab-course-1-lesson = brake_damp acts only while you brake. Top speed is push / (1 - speed_damp).
lab-course-2 = The long glide
lab-course-2-advice = Let go after a second, and glide on for 8 to 12 cells.
lab-course-2-lesson = speed_damp sets both the top speed and how long it lasts, so a little goes a long way.
lab-course-3 = Turn on the spot
lab-course-3-advice = Make a U-turn at full speed possible, but only just.
lab-course-3-lesson = turn_factor scales the lean of every turn alike, so it decides which is the sharpest safe one.
lab-course-4 = A lean that lingers
lab-course-4-advice = After this gentle turn, still be leaning a second later.
lab-course-4-lesson = balance_damp is the lean's memory: the higher it is, the more one turn adds to the next.
lab-course-5 = No hands
lab-course-5-advice = Grind this rail to its end with no correction, and keep it a little frightening.
lab-course-5-lesson = On a rail the lean grows by rail_wobble a step, so that sets the longest rail with no correction.
lab-course-6 = Over the canal
lab-course-6-advice = Clear the canal at a run, and keep your feet on the far side.
lab-course-6-lesson = A jump climbs at kicker_lift times the Speed, so its length grows with the square of the Speed.
lab-reach-the-flag = Reach the flag
lab-a-shared-loop = A shared loop
lab-one-dimension = One dimension
lab-two = Two
lab-before = Before
lab-after = After
lab-momentum = Momentum
lab-energy = Energy
lab-they-not-closing = They are not closing, so they do not bounce.

## The editor
##
## A tool's name has about 11 letters' room. A kind- is a kind of obstacle, and a field- labels a number.

editor-pick-up = Pick up { $number }
editor-hand-over = Hand over { $number }
editor-tools-need-wider = The tools need a wider window.
editor-f5-esc-comes = F5 or Esc comes back. F6 starts where the pointer is.
editor-leave = Leave
editor-esc = Esc
editor-new = New
editor-a-blank-map = A blank map
editor-open = Open
editor-ctrl-o-level = Ctrl+O: a level, or an OpenStreetMap extract
editor-ctrl-s = Ctrl+S
editor-ctrl-shift-s = Ctrl+Shift+S
editor-ctrl-z = Ctrl+Z
editor-ctrl-y = Ctrl+Y
editor-test-ride-f5 = Test ride (F5)
editor-solve = Solve
editor-finds-fast-run = Finds a fast run, sets the medals and rates the level
editor-level-best-test = The level and your best test ride, as one line of text
editor-from-above-t = From above (T)
editor-heights-h = Heights (H)
editor-grid-heights-terraces = The grid, and the heights of terraces and rails
editor-unsaved-changes = { $file } (unsaved changes)
editor-no-file-yet = No file yet
# Before a slider of time.
editor-movers-at = Movers at
editor-water = ({ $x }, { $y }) water.
editor-lawn = ({ $x }, { $y }) lawn.
editor-height = ({ $x }, { $y }) height { $height }.
editor-wall = ({ $x }, { $y }) wall.
editor-right-button-arrows = Right button or arrows pan, the wheel zooms, Home shows all.
editor-reading-the-map = Reading the map...
editor-no-longer-classic = No longer a Classic level: it rides by today's rules. Undo takes that back.
editor-put-right-first = Put this right first: { $problem }
editor-not-from-here = Not from here: { $problem }.
editor-could-not-delete = Could not delete the copy of unsaved work: { $error }
editor-solvers-run-could = The solver's run could not be kept: { $error }.
editor-saved-in-routes = Saved. Routes lists it as "{ $name }".
editor-saved-elsewhere = Saved { $path }. Routes lists only the levels in { $folder }.
toolbar-rectangle = Rectangle
toolbar-brush = Brush
toolbar-the-brushs-width = The brush's width
toolbar-click-paste-m = Click to paste. M mirrors, R rotates, and Esc calls it off.
toolbar-harbour = Harbour
toolbar-old-town = Old town
toolbar-depot = Depot
tool-select = Select
tool-click-thing-inspect = Click a thing to inspect it, or drag a rectangle to copy, mirror or rotate.
tool-move = Move
tool-drag-anything-drag = Drag anything. Drag a rail by an end, or a way by a corner, to bend it.
tool-erase = Erase
tool-click-drag-over = Click or drag over things, walls and water to delete them.
tool-wall = Wall
tool-walls-become-houses = Walls become houses. Leave streets 5 to 7 cells wide.
tool-raise = Raise
tool-lifts-ground-level = Lifts the ground by a level. Two levels make a terrace.
tool-lower = Lower
tool-sinks-ground-level = Sinks the ground by a level.
tool-flatten = Flatten
tool-spreads-height-cell = Spreads the height of the cell where the drag begins.
tool-district = District
tool-drag-rectangle-give = Drag a rectangle to give it a look.
tool-rival = Rival
tool-click-where-rival = Click where a rival begins.
tool-stop = Stop
tool-click-address-rivals = Click for an address that rivals ride to.
tool-start = Start
tool-click-where-courier = Click where the courier begins.
tool-delivery = Delivery
tool-drag-pick-up = Drag from the pick-up to the hand-over.
tool-water = Water
tool-drag-rectangle-flood = Drag a rectangle to flood it. Water has no parapet.
tool-lawn = Lawn
tool-drag-rectangle-grass = Drag a rectangle of grass, at height 0. It rides like the street.
tool-grind-rail = Grind rail
tool-drag-out-keeps = Drag it out. It keeps the height of its first cell.
tool-boost-rail = Boost rail
tool-drag-out-way = Drag it out the way that it should push.
tool-gate = Gate
tool-click-one-gate = Click for one gate, or drag across a street for a row.
tool-click-loose-prop = Click for a loose prop, or drag for a row.
tool-drag-rectangle-little = Drag a rectangle with little grip and no brake.
tool-drag-rectangle-halves = Drag a rectangle that halves the top speed.
tool-drag-rectangle-rattles = Drag a rectangle that rattles the lean.
tool-drag-rectangle-which = Drag a rectangle in which gusts push and tip.
tool-own-zone = Own zone
tool-drag-rectangle-which-one = Drag a rectangle in which one constant differs.
tool-click-drag-row = Click or drag for a row. A run clears 3 cells, and a sprint 7.
tool-drag-over-cells = Drag over cells to take their parapets off.
tool-van = Van
tool-tram = Tram
tool-person = Person
tool-drag-one-end = Drag from one end of the load's swing to the other.
tool-drag-across-street = Drag across a street.
tool-drag-rectangle-over = Drag a rectangle over water, from bank to bank.
tool-drag-over-water = Drag over water. End two cells from each bank.
tool-drag-across-every = Drag across every way through, in the order of the ride. It counts at any height.
tool-click-one-drag = Click for one, or drag for a row.
tool-drag-a-rectangle = Drag a rectangle.
tool-drag-one-end-other = Drag from one end to the other.
tool-drag-out-way-fro = Drag out its way: to and fro, or round the rectangle as a loop.
tool-click-place = Click to place it.
tool-rail-path = Rail path
tool-click-points-order = Click its points in order, and the last again to finish. From 3 levels up it is a span.
tool-bumper = Bumper
tool-prop = Prop
tool-ice = Ice
tool-mud = Mud
tool-cobbles = Cobbles
tool-wind = Wind
tool-kicker = Kicker
tool-ledge = Ledge
tool-crane = Crane
tool-barrier = Barrier
tool-drawbridge = Drawbridge
tool-ferry = Ferry
tool-checkpoint = Checkpoint
kind-platform = Platform
kind-rail = Rail
kind-rail-path = Rail path
kind-wall = Wall
kind-one-way = One way
kind-bumper = Bumper
kind-prop = Prop
kind-water = Water
kind-ice = Ice
kind-mud = Mud
kind-cobbles = Cobbles
kind-wind = Wind
kind-zone = Zone
kind-kicker = Kicker
kind-ledge = Ledge
kind-traffic = Traffic
kind-crane = Crane
kind-barrier = Barrier
kind-drawbridge = Drawbridge
kind-ferry = Ferry
kind-checkpoint = Checkpoint
# Before a cell's x and y, with 5 letters' room, like form-from and form-to.
form-at = At
form-from = From
form-to = To
form-height = Height
form-tool-no-options = This tool has no options.
form-mass = Mass
form-adds-corner-after = Adds a corner after this one. With three, it goes round.
# It acts by a timetable: field-on and field-off are its seconds.
form-timed = Timed
form-loop = Loop
form-levels-above-ground = Levels above ground
# A verb: end this rail.
form-finish = Finish
field-mass = Mass
field-seconds-a-swing = Seconds a swing
field-open-for = Open for
field-shut-for = Shut for
field-down-for = Down for
field-up-for = Up for
field-cells-a-second = Cells a second
# The seconds for which it waits at each end.
field-waits = Waits
field-head-start = Head start
field-on = On
field-off = Off
field-grind = Grind
field-boost = Boost
field-van = Van
field-tram = Tram
field-person = Person
sky-morning = Morning
sky-noon = Noon
sky-dusk = Dusk
sky-night = Night
sky-rain = Rain
inspector-size = { $width } x { $height } cells
inspector-delete = Delete
inspector-rotate = Rotate
inspector-mirror = Mirror
inspector-copy-keys = Ctrl+C, and then Ctrl+V
inspector-copy = Copy
inspector-the-start = The start
inspector-a-stop = A stop
inspector-a-rival = A rival
inspector-delivery-of = Delivery { $number } of { $count }
inspector-fragile = Fragile
inspector-to-a-tram = To a tram
inspector-earlier = ⬆ Earlier
inspector-later = ⬇ Later
properties-its-own-constants = Its own constants
properties-classic-level-no = A Classic level, with no sprint and no stack of parcels.
properties-adding-what-classic = Adding what a Classic level cannot hold, such as water, does this too.
properties-use-todays-rules = Use today's rules
properties-line-advice = A line of advice
properties-author = Author
properties-map-size = Map size
properties-carry = Carry
properties-parcels-once-more = Parcels at once. With more than one, they go in any order.
properties-rivals-race-deliveries = Its rivals race the deliveries
properties-use-my-tuning = Use my tuning
properties-makes-last-tuning = Makes your last tuning this level's standard. Press T in a test ride to tune.
properties-untune = Untune
findings-add-delivery-level = Add a delivery, so that the level can be finished.
findings-no-problems = No problems.
findings-and-more = And { $count } more.
findings-from-the-pointer = from the pointer
findings-before-an-edit = before an edit
findings-test-ride = Test ride: { $time }
findings-copy-challenge-sends = Copy challenge sends your { $time } to beat.
findings-finish-ride-start = Finish a ride from the start, and Copy challenge sends it too.
findings-solving-and-rating = Solving and rating
# $reason is a solver- message in lower case.
findings-not-solved = Not solved: { $reason }.
findings-cautious-rider-did = The cautious rider did not finish, so bronze may be hard.
findings-red-map-where = Red on the map is where they fall.
solver-solver-stopped-unexpectedly = the solver stopped unexpectedly
solver-longest-one-key = Longest with one key
solver-decisions-a-second = Decisions a second
solver-time-edge = Time on the edge
solver-time-lost-balance = Time lost to Balance
solver-falls-in-runs = { $fell } of { $runs }
# Followed by solver-falls-in-runs, such as "3 of 20".
solver-rider-falls =
    { $rider ->
        [careful] A careful rider falls in
        [keen] A keen rider falls in
       *[bold] A bold rider falls in
    }
solver-solver-could-not = the solver could not start: { $error }
solver-cancelled = the search was cancelled
solver-ran-out = the search ran out without finding a run, though one may exist
solver-sealed-off =
    { $what ->
        [pick-up] the pick-up of delivery { $delivery }, at ({ $x }, { $y }), is sealed off
       *[hand-over] the hand-over of delivery { $delivery }, at ({ $x }, { $y }), is sealed off
    }
solver-no-deliveries = the level has no deliveries, so there is nothing to finish
dialog-recover-unsaved-work = Recover unsaved work?
dialog-editor-closed-unsaved = The editor closed with unsaved changes to "{ $name }".
dialog-recover = Recover
dialog-discard = Discard
dialog-save-your-changes = Save your changes?
dialog-open = Open
dialog-level-openstreetmap-extract = for a level, or an OpenStreetMap extract
dialog-browse = 📂 Browse
dialog-type-path = Or type its path.
dialog-name-full-path = A name in { $folder }, or a full path.
dialog-not-saved = Not saved
dialog-cannot-be-written = { $path } cannot be written: { $error }.
dialog-overwrite-the-file = Overwrite the file?
dialog-comments-saving-removes = { $path } has comments. Saving removes them.
dialog-changed-disk-saving = { $path } has changed on disk. Saving discards those changes.
dialog-already-exists-saving = { $path } already exists. Saving replaces it.
dialog-overwrite = Overwrite
backup-unsaved-work-could = Unsaved work could not be read, and is kept as { $path }: { $error }
backup-unsaved-work-will = Unsaved work will not survive a crash: { $error }
backup-now-unsaved-work = For now, unsaved work will not survive a crash: { $error }

## What is wrong with a level
##
## problem-at puts a thing- before a problem- or a path-. If your language cannot make one sentence of
## them, write it as "{ $what } ({ $x }, { $y }): { $fault }", and word each fault to need no gender.

problem-at = { $what } at ({ $x }, { $y }) { $fault }
problem-outside-x-map = is outside the { $width } x { $height } map
problem-no-length-must = has no length; `from` and `to` must differ
problem-crooked-must-run = is crooked; it must run straight along one of the eight directions
problem-inside-wall = is inside a wall
problem-inside-bumper = is inside a bumper
problem-water = is in the water
problem-shares-cell-another = shares its cell with another gate
problem-height-above-limit = height { $height } is above the limit of { $max_height }
problem-bad-mass = `mass` must be a finite number from { $low } to { $high }, not { $mass }
problem-rail-no-points = the rail needs at least two points
problem-runs-under-ground = runs under the ground
problem-runs-into-wall = runs into a wall
problem-runs-into-higher = runs into higher ground
problem-not-in-zone = sets `{ $name }`, which cannot act in a zone; set it in the level's `tuning`
problem-no-water-cross = has no water to cross
problem-runs-aground = runs aground
problem-lies-wholly-walls = lies wholly in walls, so nobody can pass it
problem-no-water-under = has no water under it
problem-lies-wholly-walls-water = lies wholly in walls or water, so it does nothing
problem-goes-through-wall = goes through a wall
problem-goes-through-bumper = goes through a bumper
problem-goes-under-ground = goes under the ground
problem-goes-over-water = goes over water
problem-goes-through-raised = goes through a raised rail
problem-under-rail-which = is under a rail, which keeps riders off it
problem-shares-cell-another-kicker = shares its cell with another kicker
problem-goes-through-higher = goes through higher ground
problem-goes-over-drop = goes over a drop
problem-bad-carry = `carry` must be from 1 to { $most }, not { $carry }
problem-cannot-be-laid = cannot be laid: { $error }
problem-medals-time-must = a medal's time must be a finite number, not { $time }
problem-medal-times-must = medal times must rise from top to bronze, from 0 up
problem-names-no-delivery = { $twist } names no delivery; they count from 1 to { $last }
problem-more-2-cells = is more than 2 cells from any tram's path
problem-too-long-ways = `{ $field }` has { $amount } cells in its movers' ways; the limit is { $limit }
problem-too-long-rounds = `{ $field }` has { $amount } seconds in its movers' rounds; the limit is { $limit }
problem-too-many-movers = `{ $field }` has { $amount } movers; the limit is { $limit }
problem-too-many-checkpoints = `{ $field }` has { $amount } checkpoints; the limit is { $limit }
problem-too-much-rail = `{ $field }` has { $amount } cells of rail; the limit is { $limit }
problem-too-much-area = `{ $field }` has { $amount } cells under zones and other areas; the limit is { $limit }
problem-too-many-items = `{ $field }` has { $amount } items; the limit is { $limit }
problem-too-many-twists = `{ $field }` has { $amount } twists; the limit is { $limit }
problem-too-many-characters = `{ $field }` has { $amount } characters; the limit is { $limit }
problem-no-way-out = has no way out, so a courier who gets there cannot finish; give it a slope
problem-rail-where-courier = is on a rail, where a courier who stands still falls off
problem-way-mover = is in the way of a mover
problem-shares-cell-prop = shares its cell with a prop or a courier
problem-lies-on-another = lies on another
problem-sealed-from-start = cannot be reached from the start
problem-sealed-from-stop = cannot be reached from the stop before it
problem-off-map = is off the map
problem-two-sets-of-medals = the { $clock } clock has two sets of medals; the first counts
problem-nowhere-land-leave = has nowhere to land; leave bare ground beside it
problem-lands-far-away = lands { $cells } cells away, at ({ $x }, { $y }); leave bare ground beside it, no higher than the rail
problem-lands-beyond-wall = lands beyond a wall, at ({ $x }, { $y })
problem-no-low-ground = has no ground as low as the rail to land on, and any that is added will catch it, however far away; raise the rail
problem-leg-too-steep = ends a leg that is too steep; it can rise or fall by { $most } at most
problem-leg-too-short = ends a leg that is too short; next to a bend it needs { $cells } cells or more
path-needs-least-two = needs at least two points
path-same-cell-twice = has the same cell twice in a row
path-crooked-each-leg = is crooked; each leg must run straight along one of the eight directions
path-turns-too-sharply = turns too sharply; a bend is 45° or 90°
thing-rails-start = the rail's start
thing-rails-end = the rail's end
thing-checkpoints-start = the checkpoint's start
thing-checkpoints-end = the checkpoint's end
# $kind is a kind- message. Leave out the article if it would need a gender.
thing-of-kind = the { $kind }
thing-the-bumper = the bumper
thing-the-checkpoint = the checkpoint
thing-the-platform = the platform
thing-the-wall = the wall
thing-one-way-gate = the one-way gate
thing-the-prop = the prop
thing-the-rail = the rail
thing-the-rails-point = the rail's point
thing-the-start = the start
thing-the-hand-over = the hand-over
thing-the-pick-up = the pick-up
thing-the-rival = the rival
thing-the-stop = the stop
thing-the-ground = the ground
thing-fall-from-rail = a fall from the rail
thing-the-district = the district

## Levels
##
## A name has about 18 letters' room on its card. Many are puns: find one, or say it plainly.
## A hint has three short lines. The game knows its own levels by the English of these two messages.

level-daily = Today's route
hint-daily = Everyone rides this one today. Tomorrow there is another.
# What a new level and an imported map are called, and the hint of the second.
name-new-route = New route
name-imported = My neighbourhood
import-north-left = North is { $degrees }° to the left of up.
import-north-right = North is { $degrees }° to the right of up.
level-first-day = First day
hint-first-day = Steering pushes you; it does not place you. Turn before the corner, and follow the dots.
level-dead-end = Dead end
hint-dead-end = Turning back at speed tips you over. Brake first, and watch the ring at your feet.
level-upstairs = Upstairs
hint-upstairs = A step up costs speed, a step down gives it, and two at once is a wall.
level-mind-the-gap = Mind the gap
hint-mind-the-gap = Ride straight at a green ramp, and keep pushing. Water has no fence.
level-handrail = Handrail
hint-handrail = Ride on to the yellow rail. Press the way that it bends, and tap against the wobble.
level-full-tilt = Full tilt
hint-full-tilt = Hold Sprint to clear the wide canal. Let go of it before you turn.
level-look-both-ways = Look both ways
hint-look-both-ways = Whatever is red and moves can knock you down. The ring knows where it will be.
level-piled-high = Piled high
hint-piled-high = Each parcel on the stack makes a lean last longer. Let go of Sprint earlier than before.
level-market-day = Market day
hint-market-day = Shoppers are slow, and they are everywhere. Squeeze past the stalls, or swing wide.
level-washing-lines = Washing lines
hint-washing-lines = Your customers are on the roofs. Take the stairs to each, or stay up and ride the lines.
level-rattle-row = Rattle Row
hint-rattle-row = Cobbles shake your lean. Take the corners on them at a run, and sprint between.
level-one-way = One way
hint-one-way = A gate opens only the way that it points. When one faces you, look for the way round.
level-old-college = Old College
hint-old-college = The porters send you the long way round each quad. The buttresses go over the library.
level-wedding-cake = Wedding cake
hint-wedding-cake = One fall and the cake is ruined, and the baker is a long way back.
level-white-van = White van
hint-white-van = Vans keep to their side of the street. Keep to the other, and cross behind them.
level-the-cutting = The Cutting
hint-the-cutting = Drop from terrace to terrace, and swing over the trams. A landing adds to your lean, so ease off before the edge.
level-three-for-tea = Three for tea
hint-three-for-tea = Three parcels, three doors, any order. Plan the round before you set off.
level-terminus = Terminus
hint-terminus = Round the buffers from platform to platform. Change by the signal gantry, or go down among the trams.
level-rush-hour = Rush hour
hint-rush-hour = Everything Monday has, all at once, and a full stack to carry through it.
level-canal-hop = Canal hop
hint-canal-hop = Ramps are the short way over, and bridges the safe one.
level-sail-lofts = Sail lofts
hint-sail-lofts = Jump from loft to loft over the slipways. A landing adds to your lean, so ease off before the ramp.
level-boardwalk = Boardwalk
hint-boardwalk = No fence on either side. The ramp between two piers cuts a whole bend.
level-crosswind = Crosswind
hint-crosswind = Streaks come just before a gust. It tips a stack further than you think.
level-star-fort = Star fort
hint-star-fort = A customer waits on each bastion. The ramps all meet in the yard, but the rails go over the moat.
level-the-hoist = The hoist
hint-the-hoist = A blue rail pushes you its way, even uphill. It does not hold you, so line up first.
level-gull-rock = Gull Rock
hint-gull-rock = Queue at the barrier for the steps, or sprint at the cable. Another leaves from the far end.
level-before-the-bridge = Before the bridge
hint-before-the-bridge = The bridge lifts six seconds in, and is slow to come down. Miss it, and it is the long way round.
level-pleasure-pier = Pleasure pier
hint-pleasure-pier = The turnstiles send you the long way round the pier. The ride is quicker, if you can stay on.
level-fish-run = Fish run
hint-fish-run = Two rivals want the same fares. They bounce, and so do you.
level-high-tide = High tide
hint-high-tide = Piers, gusts and lifting bridges, with three crates of fish on your back.
level-cold-store = Cold store
hint-cold-store = Ice keeps whatever line you bring to it. The dry strip beside it is the safe way.
level-gasworks = Gasworks
hint-gasworks = The yard is all mud, and the pipes run from one gasholder to the next. Line up on each roof.
level-building-site = Building site
hint-building-site = No streets, five jobs and a lot of mud. Find the clean line, and the best order.
level-frozen-basin = Frozen basin
hint-frozen-basin = The inside of each bend is ice, and ice needs a long press. Turn early, or go round by the towpath.
level-checkpoint = Checkpoint
hint-checkpoint = Every short way has a barrier. Read the lamps, and choose the street that will be open.
level-sorting-office = Sorting office
hint-sorting-office = The aisles fold back between the frames, and you have five sacks. The belt goes up to the gallery.
level-heavy-lifting = Heavy lifting
hint-heavy-lifting = A load is slowest at the ends of its swing. Pass on the side that it has just left.
level-glassworks = Glassworks
hint-glassworks = The rails are fast and the glass is thin. Tap against the wobble.
level-foundry = Foundry
hint-foundry = The gantry rail has no foot: sprint off the ramp to catch it. The ladles swing as high as it hangs.
level-night-freight = Night freight
hint-night-freight = The whole depot is working late, and none of it will wait for you.
level-tram-lines = Tram lines
hint-tram-lines = Trams own their side of the avenue. Sprint across ahead, or slip across behind.
level-grand-parade = Grand Parade
hint-grand-parade = The trams have the square, but not the air above it. Sprint at the ramp, and press into the bend.
level-the-circus = The Circus
hint-the-circus = Trams circle the hill. Over the top is shorter, but it is steps and cobbles all the way.
level-customs-house = Customs House
hint-customs-house = Every gate is one way, and so is every belt. People queue; luggage goes over the sheds.
level-moving-address = Moving address
hint-moving-address = Your customer is on the tram. Ride up beside it, and mind that it does not hit you.
level-the-overhead = The Overhead
hint-the-overhead = The old railway ran over the roofs, and three of its bridges are gone. Keep pushing, and each end throws you across.
level-terraces = Terraces
hint-terraces = Ride off the striped edges. A landing shoves your lean, so land before you turn.
level-banister-hill = Banister Hill
hint-banister-hill = The short stairs are for going up. Come down by the hairpins, or by their banisters.
level-courier-cup = Courier cup
hint-courier-cup = Two laps, three rivals and four cobbled corners. First to the last door wins.
level-clock-tower = Clock tower
hint-clock-tower = Up through the traffic with a full stack, and off the top of the town.
level-last-ferry = Last ferry
hint-last-ferry = Four islands. Catch the ferry and rest, or take the causeway and work for it.
level-sea-fort = Sea fort
hint-sea-fort = The causeway is long, and its bridge lifts. The cables go straight to the battery, where the wind is.
level-storm-warning = Storm warning
hint-storm-warning = Wind on the cobbles, and water on both sides.
level-big-dipper = Big Dipper
hint-big-dipper = The turnstiles only let you out along the pier. Come back by the long walk, or by the roller coaster.
level-ice-cream = Ice cream
hint-ice-cream = It is fragile, it is stacked on top of two more, and the depot floor is frozen.
level-cable-hill = Cable Hill
hint-cable-hill = Every step up takes a third of your speed, and the cables give it back. The way down is all hedges.
level-connections = Connections
hint-connections = Two customers on two trams. Which you catch first is up to you.
level-the-crescents = The Crescents
hint-the-crescents = Three crescents step down to the green. The top one is a long way round, and the rail is not.
level-photo-finish = Photo finish
hint-photo-finish = The two best couriers in town, over the water and under the cranes.
level-friday-night = Friday night
hint-friday-night = Harbour, old town and depot, with everything that the week has thrown at you.
level-round-the-bay = Round the bay
hint-round-the-bay = Round the whole bay to the lighthouse, with five crates from the fish market. Cables cross what the quays go round.
level-grand-circle = Grand Circle
hint-grand-circle = Once round the four circuses, and over the trams at each. Then wind up the palace.
level-goods-line = Goods line
hint-goods-line = Out through the yard and back through the sheds. Sprint at the kickers, and the roofs are a road.
level-castle-hill = Castle Hill
hint-castle-hill = From the keep to the quay. Where the street turns aside, a rail goes on over the roofs.
level-first-parcel = First Parcel
hint-first-parcel = Hold a direction and ride through the beams. You drift, so start each turn early.
level-mind-the-lean = Mind the Lean
hint-mind-the-lean = Turning tips your Balance, and a U-turn at speed is a fall. Brake first, then turn back.
level-up-and-over = Up and Over
hint-up-and-over = A step up costs speed and a step down gives it. A step two levels high is a wall: find the ramp.
level-first-grind = First Grind
hint-first-grind = Ride along a yellow rail to grind it. When you start to tip, tap the other way.
level-with-the-flow = With the Flow
hint-with-the-flow = Blue strips push you the way their arrows run. Green gates open from one side only.
level-pinball = Pinball
hint-pinball = A pink bumper turns you round without a fall. Light bins scatter; heavy carts shove back.
level-fish-market = Fish Market
hint-fish-market = The quay goes round the market. The aisles go through it, if you can miss the crates.
level-dry-dock = Dry Dock
hint-dry-dock = Two rails cross the dock. Slip off, and it is a long ride to the slipway.
level-container-stacks = Container Stacks
hint-container-stacks = The lanes zigzag between the stacks. The gaps are only two wide, but they line up.
level-three-piers = Three Piers
hint-three-piers = Ride each pier out and back, or take the cables between their tips.
level-the-locks = The Locks
hint-the-locks = The ring runs one way. The narrow locks cut across it, and spit you out fast.
level-lighthouse = Lighthouse
hint-lighthouse = The mole winds in to the light. One rail leaps the gap going in, and one coming out.
level-market-steps = Market Steps
hint-market-steps = Carts take the long ramp. The steps are steep and narrow, and far too quick coming down.
level-clock-square = Clock Square
hint-clock-square = Four doors round one square. Each street ends in bumpers: brake, or bounce.
level-switchbacks = Switchbacks
hint-switchbacks = Downhill all the way. Brake for the hairpins, or drop through the gaps between the houses.
level-cat-alleys = Cat Alleys
hint-cat-alleys = The avenue is wide and long. The alleys are neither, and each runs one way.
level-aqueduct = Aqueduct
hint-aqueduct = Down into the valley and up again, or forty cells of rail. Keep correcting your lean.
level-rooftops = Rooftops
hint-rooftops = Four roof terraces, each with its own stair. The washing lines join them.
level-conveyors = Conveyors
hint-conveyors = Half of the belts run against you. Change lanes to keep the right ones underfoot.
level-marshalling-yard = Marshalling Yard
hint-marshalling-yard = Every track ends at a wagon. Hop to the next one before it does.
level-loading-bays = Loading Bays
hint-loading-bays = Four dead ends with buffers. Grind in flat out, bounce, and hold your Balance.
level-silo-slalom = Silo Slalom
hint-silo-slalom = Diagonal rails are the fastest in town, and each one points at a silo.
level-turntable = Turntable
hint-turntable = The ring road serves every shed. So does the turntable, if you can turn on it.
level-last-post = Last Post
hint-last-post = Harbour, old town and depot in one round. Every shortcut here is one that you have met.
level-playground = Playground
hint-playground = Every obstacle in one place, and no hurry.
level-fairground = Fairground
hint-fairground = Everything is here to try, and nothing is timed. Hold Sprint for the long jumps.
