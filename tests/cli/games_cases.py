"""Bots play the three whole games. IRONSTEP_GAME_SEEDS plays more matches, and puts all of one through synctest."""
import os
import unittest

from harness import ROOT, CommandTest

SEEDS = int(os.environ.get("IRONSTEP_GAME_SEEDS", "1"))


class Games(CommandTest):
    def test_two_bots_finish_each_game_and_it_survives_rollback_and_a_bad_link(self) -> None:
        for name in ("moba", "rts", "fighter"):
            rules = ROOT / "examples" / name / f"{name}.yaml"
            for seed in range(SEEDS):
                with self.subTest(game=name, seed=seed):
                    match = self.line("record", rules, "-o", "match.replay", "--seed", seed)
                    self.assertEqual((match["ended"], match["faults"]), (True, 0))
                    self.assertIn(match["winner"], (0, 1))
                    if seed == 0:
                        ticks = match["ticks"] if SEEDS > 1 else 600
                        self.assertEqual(self.line("synctest", rules, "--ticks", ticks)["ticks_checked"], ticks)
                        host, guest = self.lines("netsim", rules, "--ticks", ticks, "--rtt", 150, "--loss", 5)
                        self.assertEqual((guest["ticks"], guest["final_hash"]), (ticks, host["final_hash"]))
                        self.assertGreater(guest["rollbacks"], 0)


if __name__ == "__main__":
    unittest.main()
