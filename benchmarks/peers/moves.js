/** Prints the microseconds that boardgame.io takes for a move, with storage and sockets stubbed. */
import console from "node:console";
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";

const load = createRequire(import.meta.url);
const { Master } = load("boardgame.io/master");
const { InitializeGame, ProcessGameConfig } = load("boardgame.io/internal");

// It ranks no hands and hashes nothing, so it does less for a move than pokerdice does.
const game = ProcessGameConfig({
  disableUndo: true,
  setup: () => ({ round: 1, dice: Array(5).fill(0), held: [], hands: [] }),
  moves: {
    roll({ G, random }) {
      for (let at = 0; at < 5; at++) if (!G.held.includes(at)) G.dice[at] = random.D6();
    },
    hold({ G }, positions) {
      G.held = positions;
    },
    settle({ G, events }) {
      G.held = [];
      if (G.hands.push([...G.dice]) === 2) Object.assign(G, { round: G.round + 1, hands: [] });
      events.endTurn();
    },
  },
});

const TURN = [["roll"], ["hold", [0, 1]], ["roll"], ["settle"]];
const MOVES = Array(8).fill(TURN).flat();

async function timeOfAMove(matches) {
  let state;
  const storage = {
    type: () => 1,
    fetch: async () => ({ state, log: [] }),
    setState: async (id, next, log) => JSON.stringify([(state = next), log]),
  };
  const master = new Master(game, storage, { send() {}, sendAll() {} });
  const began = performance.now();
  for (let match = 0; match < matches; match++) {
    state = InitializeGame({ game, numPlayers: 2 });
    for (const [type, ...args] of MOVES) {
      const playerID = state.ctx.currentPlayer;
      const action = { type: "MAKE_MOVE", payload: { type, args, playerID } };
      await master.onUpdate(action, state._stateID, "match", playerID);
    }
    if (state._stateID !== MOVES.length) throw new Error("A move was refused.");
  }
  return ((performance.now() - began) * 1000) / (matches * MOVES.length);
}

// The first pass is for the JIT compiler.
await timeOfAMove(200);
console.log(await timeOfAMove(300));
