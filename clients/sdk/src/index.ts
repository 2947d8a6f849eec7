export { Client, type ClientOptions } from "./client.js";
export { isPermanent, Refused, Unreachable } from "./errors.js";
export { checkDice, type DiceVerdict } from "./fairness.js";
export { FollowedMatch } from "./follow.js";
export type { Move } from "./moves.js";
export type { Storage } from "./platform.js";
export { frames, readReplay, type Frame, type FrameSeat } from "./replay.js";
export type { Verdict } from "./witness.js";
export type * from "./types.js";
