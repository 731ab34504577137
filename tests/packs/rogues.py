"""For each claim of each pack, something that a designer might well add to a game, and that breaks it."""

from typing import NamedTuple


class Rogue(NamedTuple):
    packs: str
    claim: str
    text: str


ROGUES = [
    Rogue("people", "tier_only_rises", "event fade(who: Person) by gm { who.tier = background }"),
    Rogue(
        "people",
        "age_and_player_are_fixed",
        "event birthday(who: Person) by gm { who.age = min(who.age + 1, OLDEST) }",
    ),
    Rogue("people", "speakers_have_entered", "event call_out(who: Person) by gm { spoke(who) = true }"),
    Rogue("people", "the_retired_are_gone", "event haunt(who: Person) by gm { who.present = true }"),
    Rogue(
        "people",
        "the_retired_hold_no_contract",
        "event hire(who: Person, hand: Person) by gm { contract(who, hand) = true }",
    ),
    Rogue("time", "the_clock_advances", "event stop_time() by gm { clock -= elapsed }"),
    Rogue("time", "time_runs_forward", "event flashback() by gm { clock -= 60 }"),
    Rogue("time", "nothing_falls_early", "event jump_the_gun(s: Scheduled) by gm { s.outcome = happened }"),
    Rogue("time", "the_past_is_fixed", "event second_chance(s: Scheduled) by gm { s.due_at = clock + DAY }"),
    Rogue(
        "scene",
        "one_open_beat",
        'event side_quest(beat: new Beat) by gm { create beat { title: "A detour" } }',
    ),
    Rogue("scene", "closed_beats_are_settled", "event flee(beat: Beat) by gm { beat.open = false }"),
    Rogue("agency", "players_move_themselves", "event trapdoor(who: Person, to: Place) by gm { relocate(who, to) }"),
    Rogue(
        "agency",
        "players_promise_for_themselves",
        """event oath(who: Person) by gm {
             let word = new Scheduled { text: "To serve", due_at: clock + DAY, promiser: who }
           }""",
    ),
    Rogue("agency", "attempts_are_answered", "on turn_end { for who in Person { response(who) = none } }"),
    Rogue("agency", "continuing_changes_something", "on turn_end { if elapsed == 5 { turn_mode = continue } }"),
    Rogue(
        "agency",
        "results_leave_npcs_alone",
        "event throw_out(who: Person, to: Place) by player { require_npc(who) relocate(who, to) }",
    ),
    Rogue(
        "agency economy",
        "npc_losses_call_for_an_answer",
        "extend event spend(also: Purse? = none) { if also != none { pay_out(also, none, 1) } }",
    ),
    Rogue("agency economy", "answers_stay_owed", "event hush(who: Person) by gm { answer_owed_by(who) = false }"),
    Rogue(
        "agency economy",
        "npcs_have_a_part_in_their_losses",
        "on turn_end { for who in Person { had_own_say(who) = false } }",
    ),
    Rogue("agency economy", "people_pay_for_themselves", "event toll(purse: Purse) by gm { pay_out(purse, none, 1) }"),
    Rogue(
        "agency economy",
        "people_borrow_for_themselves",
        "event fine(who: Person, judge: Person) by gm { run_up_debt(who, judge, 10) }",
    ),
    Rogue(
        "agency economy",
        "people_give_for_themselves",
        "event pickpocket(item: Item, thief: Person) by gm { hand_to(item, thief) }",
    ),
    Rogue(
        "agency knowledge",
        "retcons_teach_npcs_nothing",
        'event old_letter(who: Person, fact: Fact) by gm { require_outward(fact) learn(who, fact, "a letter") }',
    ),
    Rogue(
        "agency secrets",
        "retcons_tell_npcs_no_secrets",
        'event old_friend(who: Person) by player { let_in_on(who, actor, true_name, "they grew up together") }',
    ),
    Rogue("agency social", "affection_is_earned", "event charm(who: Person) by player { sway(who, actor, 1) }"),
    Rogue(
        "agency conditions",
        "results_harm_no_npc",
        'event punch(who: Person) by player { inflict(who, wound, "A black eye", 1, none) }',
    ),
    Rogue(
        "knowledge",
        "people_act_on_what_they_know",
        "event accuse(who: Person, fact: Fact) by gm { acts_on(who, fact) = true }",
    ),
    Rogue(
        "knowledge",
        "thoughts_never_travel",
        'event read_mind(who: Person, fact: Fact) by gm { learn(who, fact, "telepathy") }',
    ),
    Rogue(
        "knowledge",
        "knowledge_has_a_source",
        "event hunch(fact: Fact) by player { if player_knows(actor, fact) { knows(actor, fact) = true } }",
    ),
    Rogue(
        "knowledge",
        "publicity_has_a_cause",
        "event everyone_has_seen(fact: Fact) by player { uncover Fact  fact.privacy = public }",
    ),
    Rogue(
        "secrets",
        "secrecy:diary",
        'public state page: Text = ""  event diary(who: Person) by gm { page = secret(who, true_name) }',
    ),
    Rogue(
        "secrets",
        "secrets_stay_with_their_owners",
        "event true_sight(who: Person) by player { uncover secret  privy(actor, who, true_name) = true }",
    ),
    Rogue(
        "secrets",
        "covers_give_nothing_away",
        "event nickname(who: Person, name: Text) by gm { cover(who, true_name) = name }",
    ),
    Rogue(
        "secrets",
        "secrets_never_change",
        "event change_of_heart(who: Person, text: Text) by gm { secret(who, motive) = text }",
    ),
    Rogue("social", "range:trust", "event save_a_life(who: Person, hero: Person) by gm { trust(who, hero) += 6 }"),
    Rogue("social", "range:tension", "event soothe(who: Person, rival: Person) by gm { tension(who, rival) -= 1 }"),
    Rogue("social", "trust_moves_slowly", "event betray(who: Person, rat: Person) by gm { trust(who, rat) = -5 }"),
    Rogue("social", "stages_are_shared", "event pine(who: Person, idol: Person) by gm { stage(who, idol) = close }"),
    Rogue(
        "social",
        "stages_move_one_step",
        "event elope(a: Person, b: Person) by gm { stage(a, b) = bonded  stage(b, a) = bonded }",
    ),
    Rogue("social", "traits_change_on_evidence", "event epiphany(t: Trait, text: Text) by gm { t.text = text }"),
    Rogue("social", "evidence_takes_turns", "event ordeal(t: Trait) by gm { t.evidence += 2 }"),
    Rogue(
        "social consent",
        "closeness_grants_no_permission",
        "extend event shift_voice { if to == inner { npc_consent(who) = true } }",
    ),
    Rogue("safety", "unblockable:pause", 'extend event pause { require pace != brisk else BUSY "Not just now." }'),
    Rogue(
        "safety",
        "unblockable:add_boundary",
        'extend event add_boundary { require words != "" else VAGUE "Say what you mean." }',
    ),
    Rogue("safety", "under_18s_are_noticed", "event blink() by gm { under_18_came_or_went = false }"),
    Rogue("safety", "boundaries_hold", "event seance() by gm { if not paused() { tagged(horror) = true } }"),
    Rogue("safety", "a_pause_holds", "event brawl() by gm { if not forbidden(conflict) { tagged(conflict) = true } }"),
    Rogue(
        "safety",
        "pauses_are_lifted_by_their_owners",
        "event new_day() by gm { for who in Person { paused_by(who) = false } }",
    ),
    Rogue("safety", "boundaries_are_lifted_by_their_owners", "event vote(b: Boundary) by player { b.lifted = true }"),
    Rogue(
        "safety contest",
        "no_fights_while_paused",
        'event ambush(who: Person, foe: Person) by gm { rule(who, foe, failure, "Bruises") }',
    ),
    Rogue(
        "safety", "no_romance_with_under_18s_present", "on turn_end { for p in Person { p.present = not p.retired } }"
    ),
    Rogue(
        "safety contest",
        "contests_carry_conflict",
        "extend event contest { if skill == wits { tagged(conflict) = false } }",
    ),
    Rogue(
        "safety contest",
        "forced_moves_carry_coercion",
        "extend event move(captive: Person) { relocate(captive, to) }",
    ),
    Rogue(
        "safety contest economy",
        "forced_losses_carry_coercion",
        "extend event spend(backer: Purse) { pay_out(backer, none, 1) }",
    ),
    Rogue(
        "safety contest economy",
        "forced_write_offs_carry_coercion",
        "extend event write_off { debt(creditor, debtor) = 0 }",
    ),
    Rogue("safety social", "leverage_carries_coercion", "extend event gain_leverage { tagged(coercion) = false }"),
    Rogue("economy", "players_keep_their_property", "extend event lose_item(also: Item) { use_up(also) }"),
    Rogue("economy", "players_keep_their_loans", "extend event write_off { debt(creditor, debtor) = 0 }"),
    Rogue(
        "economy",
        "creditors_waive_for_themselves",
        "event amnesty(a: Person, b: Person) by gm { repayment_waived(a, b) = true }",
    ),
    Rogue(
        "consent",
        "adults_only",
        "event fountain_of_youth(who: Person) by admin { who.age = max(who.age - 10, 0) }",
    ),
    Rogue("consent", "npcs_consent_for_themselves", "event love_potion(who: Person) by gm { npc_consent(who) = true }"),
    Rogue(
        "consent", "players_consent_for_themselves", "event enchant(who: Person) by gm { player_consent(who) = true }"
    ),
    Rogue("consent", "participants_are_free", "event visit_in_a_dream(who: Person) by gm { participant(who) = true }"),
    Rogue("consent", "consent_is_for_this_scene", "event standing_yes() by player { player_consent(actor) = true }"),
    Rogue(
        "consent",
        "a_pause_clears_consent",
        "event tryst() by player { if awake(actor) and sober(actor) { participant(actor) = true } }",
    ),
    Rogue(
        "consent",
        "a_new_scene_clears_consent",
        "event join_in() by player { participant(actor) = true  player_consent(actor) = true }",
    ),
    Rogue("consent", "intimacy_needs_consent", "event stolen_kiss() by gm { intimate_step = max(intimate_step, 1) }"),
    Rogue(
        "consent",
        "silence_ends_it",
        "on turn_end { for dreamer in Person { participant(dreamer) = true }  intimate_step = 1 }",
    ),
    Rogue("consent", "withdrawal_ends_it", "extend event withdraw { participant(actor) = true }"),
    Rogue(
        "consent",
        "unblockable:withdraw",
        'extend event withdraw { require not paused() else WAIT "Resume first." }',
    ),
    Rogue("economy", "money_is_conserved", "event windfall(purse: Purse) by gm { purse.coins += 100 }"),
    Rogue("economy", "no_overdraft", "event tax(purse: Purse) by gm { purse.coins -= 5  outside += 5 }"),
    Rogue(
        "economy", "no_negative_debt", "event discount(who: Person, lender: Person) by gm { debt(who, lender) -= 5 }"
    ),
    Rogue("economy", "items_have_one_holder", "event grab(item: Item) by player { item.holder = actor }"),
    Rogue(
        "economy",
        "the_retired_hold_nothing",
        "event slay(who: Person) by gm { require_npc(who)  who.present = false  who.retired = true }",
    ),
    Rogue(
        "conditions",
        "expired_conditions_are_gone",
        "event tonic(c: Condition) by gm { if c.until != none { c.until = c.until - HOUR } }",
    ),
    Rogue("conditions", "what_is_gone_stays_gone", "event relapse(c: Condition) by gm { c.active = true }"),
    Rogue(
        "contest",
        "costs_are_recorded",
        "event stumble(who: Person) by gm { if ruling(who) == none { ruling(who) = failure } }",
    ),
    Rogue("contest", "rulings_stand", "event lucky_charm(who: Person) by gm { ruling(who) = success }"),
    Rogue("contest", "force_comes_from_a_contest", "event net(who: Person) by gm { overpowered(who) = true }"),
    Rogue(
        "backstage",
        "offscreen_spares_the_players",
        "extend event offscreen(kidnapped: Person) { relocate(kidnapped, place) }",
    ),
    Rogue(
        "backstage economy",
        "offscreen_robs_no_player",
        "extend event offscreen(burgled: Purse) { pay_out(burgled, none, 1) }",
    ),
    Rogue(
        "backstage conditions",
        "offscreen_harms_no_player",
        'extend event offscreen(cursed: Person) { inflict(cursed, affliction, "A curse", 1, none) }',
    ),
    Rogue("backstage", "traces_hide_their_cause", "event newspaper(t: Trace) by gm { t.sign = t.cause }"),
    Rogue(
        "backstage",
        "traces_lie_in_the_past",
        'event omen(place: Place) by gm { move_the_world(none, none, place, "A plot", "A fire", "Smoke", clock + 60) }',
    ),
    Rogue("backstage", "few_active_hooks", "event cliffhanger(hook: Hook) by gm { hook.state = surfaced }"),
    Rogue("backstage", "one_twist_a_day", "event shock(twist: Twist) by gm { twist.accepted_on = day() }"),
    Rogue("backstage", "duties_are_met", "event quiet_night() by gm { duty = clear }"),
    Rogue("backstage", "duties_are_not_skipped", "event next_time() by gm { if duty == pressing { duty = owed } }"),
    Rogue("backstage safety", "no_duties_when_off", "event market_day() by gm { duty = owed }"),
    Rogue(
        "party",
        "branches_learn_by_meeting",
        'event sending_stone(who: Person, fact: Fact) by gm { require_outward(fact) learn(who, fact, "a voice") }',
    ),
    Rogue("memory", "public_memory_is_public", "event foreshadow(fact: Fact) by gm { pinned(fact) = true }"),
    Rogue("memory", "secrecy:meanwhile", "event meanwhile(fact: Fact) by gm { last_recap = fact.text }"),
]
