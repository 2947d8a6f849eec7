/** Prints the seconds that brackets-manager.js takes from a knockout's entrants to its champion. */
import { BracketsManager } from "brackets-manager";
import { InMemoryDatabase } from "brackets-memory-db";
import console from "node:console";
import { performance } from "node:perf_hooks";
import { argv } from "node:process";

const size = Number(argv[2]);
const manager = new BracketsManager(new InMemoryDatabase());
const began = performance.now();
const stage = await manager.create.stage({
  tournamentId: 0,
  name: "Cup",
  type: "single_elimination",
  seeding: Array.from({ length: size }, (_, number) => `Player ${number}`),
  settings: { seedOrdering: ["inner_outer"] },
});
for (let id = 0; id < size - 1; id++) {
  const [winner, loser] = id % 3 ? ["opponent1", "opponent2"] : ["opponent2", "opponent1"];
  await manager.update.match({ id, [winner]: { score: 3, result: "win" }, [loser]: { score: 1 } });
}
const [champion] = await manager.get.finalStandings(stage.id);
if (champion.rank !== 1) throw new Error("There is no champion.");
console.log((performance.now() - began) / 1000);
