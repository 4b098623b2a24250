"""LayShad's house rules for Shadowrun 4: one-roll fast hacks, ritual slow hacks, and programs that are their own IC."""
