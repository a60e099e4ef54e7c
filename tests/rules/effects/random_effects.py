"""Sentences made at random from the vocabulary, written out here and not taken from the product's tables."""

BEFORE = ["you", "opponent"]
AFTER = [*BEFORE, "winner", "loser"]
EARLY_TESTS = [
    *("has Power", "has Flying", "is at home", "has an item", "has a persona", "is champion"),
    *("is heavier", "is lighter", "is richer", "is poorer", "has lost tonight"),
]
# By stage: each action, with {} for whom it names.
ACTIONS = {
    1: ["{} ignores item", "{} ignores ability", "{} ignores persona"],
    2: ["{} has Power", "{} has Flying", "{} is at home"],
    3: ["{} rolls +1", "{} rolls -1", "{} rolls at most 2"],
    4: ["{} rerolls highest", "{} rerolls a 1", "{} rerolls all", "{} rerolls one"],
    5: ["{} adds 1", "{} adds 2"],
    6: ["{} wins ties", "ties are no contests"],
    7: ["{} wins instead"],
    9: ["{} collects $2", "{} pays $3", "{} pays opponent $4", "{} pays you $5", "richest pays $2"],
}


def random_test(luck, stage):
    known = [
        *EARLY_TESTS,
        *["shows a 1", "shows a 4"] * (stage >= 4),
        *["totals 4 or more"] * 3 * (stage >= 6),
    ]
    known += ["wins", "loses", "loses by 1 or less"] * (stage >= 7)
    if luck.random() < 0.2:
        return luck.choice(["round 1", "title match", *["tie-break", "title change"] * (stage >= 7)])
    return f"{luck.choice([*(AFTER if stage >= 7 else BEFORE), 'either'])} {luck.choice(known)}"


def random_sentence(
    luck, *, manners=("", "", "may: ", "once a round: ", "may, once a session, for $1: "), stages=None
):
    stage = luck.choice(stages or [*ACTIONS, 9, 9])
    action = luck.choice(ACTIONS[stage]).format(luck.choice(AFTER if stage >= 7 else [*BEFORE, "both"]))
    tests = " and ".join(random_test(luck, stage) for _ in range(luck.choice([0, 0, 1, 1, 2])))
    unless = f" unless {random_test(luck, stage)}" if luck.random() < 0.15 else ""
    return f"{luck.choice(manners)}{action}{f' if {tests}' if tests else ''}{unless}"
