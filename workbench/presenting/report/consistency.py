"""Hold the argument that the axioms have a model. It is Markdown, and a test requires it to name every axiom."""

MODEL_ARGUMENT = """\
This argument is written out in prose, and no machine has checked it. Tests only sample the same model.

Take the positions to be the hereditarily finite sets, and let is_option(p, q) mean that q is a member of p.
Membership is well founded, so we may define functions by recursion on it. Where an axiom says that something exists,
its witness function picks such a thing, and is arbitrary if there is none.

- **Height** is rank, a natural number that is smaller for a member: `play_ends`.
- **Winning.** Let p be won when some member is not: `a_lost_option_wins`, `a_win_has_a_lost_option`. In misère play,
  let p be won when it is empty or some member is not won: `a_misere_loser_can_move`, `a_misere_lost_option_wins`,
  `a_misere_win_has_a_lost_option`.
- **The value** of p is the least natural number that is not the value of a member. There is one, as p is finite:
  `value_is_natural`, `no_option_has_the_value`, `smaller_values_are_options`.
- **The sum** beside(p, q) is the finite set of all beside(r, q) for r in p and all beside(p, r) for r in q, by
  recursion on the sum of the ranks: `either_part_may_move`, `only_a_part_may_move`.
- **Connection.** Only the slots from 0 to slots(g) - 1 count, so every Graph has finitely many edges, and none if
  slots(g) is negative. Let v be grounded when a path joins it to the ground: `the_ground_is_grounded`,
  `an_edge_connects`. Let path_length be the distance to the ground, or 0 if there is no path. The first edge of a
  shortest path gives `grounded_has_a_path`. The ends of an empty slot are arbitrary, and no axiom depends on them.
- **Hackenbush.** Let game_of(g) be the finite set of all game_of(cut(g, e)) for live e, by recursion on the number
  of edges, which such a cut lowers: `any_live_edge_may_be_cut`, `every_move_is_a_cut`.

Different graphs or sums may be the same set. That is harmless, as no axiom says that game_of or beside is one-to-one.
Everything else, XOR included, is a definition whose recursion the kernel shows to end, and so holds in this model too.

The axioms also leave no freedom where it matters. In any model, induction on height shows that the options determine
the winners and the value, and induction on path_length shows that only vertices with a path are grounded.
"""
