//! Weights and percentages, and what only looks like them.

use expect_test::expect;

use super::*;

#[test]
fn totals_among_weights_are_no_rows_and_an_average_result_is() {
    let files = [
        "Foe;Weight\nrat;5\norc;3\nTotal weight;8",
        "Foe;Weight\nSum of weights;8\nrat;5\norc;3",
        "Foe;Weight\nrat;2\norc;1\nSubtotal;3\nimp;1\nelf;1\nSubtotal;2\nGrand total;5",
        "Foe;Weight\nrat;5\norc;3\nimp;2\nTotal;10\nAverage;3,33",
        "Make;Weight\nPoor;1\nAverage;2\nGood;1",
        "Make;Weight\nPoor;1\nGood;1\nAverage;4",
        "Light;Weight\nTotal darkness;5\ndim;3\nbright;2",
    ];
    expect![[r#"
        a <1d8> 1-5 = rat; 6-8 = orc
          a:4: a: this row was taken for a total
        a <1d8> 1-5 = rat; 6-8 = orc
          a:2: a: this row was taken for a total
        a <1d5> 1-2 = rat; 3 = orc; 4 = imp; 5 = elf
          a:4: a: this row was taken for a total
          a:7: a: this row was taken for a total
          a:8: a: this row was taken for a total
        a <1d10> 1-5 = rat; 6-8 = orc; 9-10 = imp
          a:5: a: this row was taken for a total
          a:6: a: this row was taken for a total
        a <1d4> 1 = Poor; 2-3 = Average; 4 = Good
        a <1d6> 1 = Poor; 2 = Good; 3-6 = Average
        a <1d10> 1-5 = Total darkness; 6-8 = dim; 9-10 = bright
    "#]]
    .assert_eq(&read_each("a", &files));
}

#[test]
fn percentages_that_add_up_are_weights_wherever_they_stand() {
    let files = [
        "50% rat\n30% orc\n20% imp",
        "Foes\n4%: dragon\n96%: rat (giant)",
        "- rat (75%)\n- orc (25%)",
        "Foe;Day %;Night %\nrat;50;10\norc;50;90",
        "Foe;Chance\nrat;50%\norc;50%\nimp;<1%",
        "d4 Foes\n1-3 rat (75%)\n4 orc (25%)",
        "10% off\n20% off",
    ];
    expect![[r#"
        a <1d100> 1-50 = rat; 51-80 = orc; 81-100 = imp
          a:1: a: the percentages add up to 100, so they were read as chances
        Foes <1d100> 1-4 = dragon; 5-100 = rat (giant)
          a:2: Foes: the percentages add up to 100, so they were read as chances
        a <1d100> 1-75 = rat; 76-100 = orc
          a:1: a: the percentages add up to 100, so they were read as chances
        Day % <1d100> 1-50 = rat; 51-100 = orc
        Night % <1d100> 1-10 = rat; 11-100 = orc
          a:1: Day %: the percentages add up to 100, so they were read as chances
          a:1: Night %: the percentages add up to 100, so they were read as chances
        a <1d100> 1-50 = rat; 51-100 = orc; — = imp
          a:4: a: "<1%" is not a weight of 0 or more, so its row cannot be rolled
        d4 Foes <1d4> 1-3 = rat (75%); 4 = orc (25%)
        a <1d2> 1 = 10% off; 2 = 20% off
          a:1: a: no dice are named, so 1d2 was inferred
    "#]]
    .assert_eq(&read_each("a", &files));
}

#[test]
fn figures_that_only_look_like_chances_totals_or_keys_are_left_alone() {
    let files = [
        "# Sale (d4)\n- 10% off\n- 20% off\n- 30% off\n- 40% off",
        "# Haggle (d3)\n- 50% more\n- 50% less\n- no change",
        "- 50% rat\n- 50% orc\n  who is angry",
        "Climb 70%\nSwim 60%\nRide 40%\n\nd2 Foes\n1 rat\n2 orc",
        "Foe,Fire resistance\nimp,50%\norc,0%\ndrake,50%",
        "Eclipse,Chance\nTotal,50%\nPartial,30%\nAnnular,20%",
        "Temper,Weight\nKind,3\nShy,1\nMean,2",
        "1. Rope\n2. Lamp\n3. Sack\n4. Gem\n\nIt lies in a chest.\n\n5 Goblins guard it.",
        "Loot (d4)\n1 Rope\n2 Lamp\n3 Sack\n4 Gem\n\nIt lies in a chest.\n\n5 Wilderness Encounters",
        "Weather (2d6)\n2. Storm\n3-5. Rain\n8-12. Sun\n\nWind (d8+5)\n6. Calm\n7-13. Gale",
    ];
    expect![[r#"
        Sale (d4) <1d4> 1 = 10% off; 2 = 20% off; 3 = 30% off; 4 = 40% off
        Haggle (d3) <1d3> 1 = 50% more; 2 = 50% less; 3 = no change
        a <1d100> 1-50 = rat; 51-100 = orc who is angry
          a:1: a: the percentages add up to 100, so they were read as chances
        d2 Foes <1d2> 1 = rat; 2 = orc
        a <1d3> 1 = imp | 50%; 2 = orc | 0%; 3 = drake | 50%
          a:1: a: the first row was taken for a header
          a:1: a: no dice are named, so 1d3 was inferred
        a <1d100> 1-50 = Total; 51-80 = Partial; 81-100 = Annular
        a <1d6> 1-3 = Kind; 4 = Shy; 5-6 = Mean
        a <1d4> 1 = Rope; 2 = Lamp; 3 = Sack; 4 = Gem
          a:1: a: no dice are named, so 1d4 was inferred
        Loot (d4) <1d4> 1 = Rope; 2 = Lamp; 3 = Sack; 4 = Gem
        Weather (2d6) <2d6> 2 = Storm; 3-5 = Rain; 8-12 = Sun
        Wind (d8+5) <1d8+5> 6 = Calm; 7-13 = Gale
    "#]]
    .assert_eq(&read_each("a", &files));
}
