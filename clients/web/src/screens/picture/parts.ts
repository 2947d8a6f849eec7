/** Which pictures a tournament has. Groups and a knockout have one of each. */
import type { Tournament } from "pokerdice-sdk";

export const CUP = "/v1/tournaments/{tournament_id}";

const isLeague = (cup: Tournament) => cup.format === "round_robin" || cup.format === "swiss";

/** The stages that the tree has. */
export const knockoutOf = (cup: Tournament) =>
  isLeague(cup) ? [] : cup.schedule.filter((each) => each.stage_name !== "groups");

export const hasTables = (cup: Tournament) => knockoutOf(cup).length < cup.schedule.length;

/** The earliest of the tree that is being played. Between dated stages, the one to come. */
export function presentStage(cup: Tournament): number {
  const stages = knockoutOf(cup);
  const unsettled = stages.filter((each) => each.unsettled);
  return Math.min(
    ...unsettled.map((each) => each.stage),
    Math.max(...stages.map((each) => each.stage)),
  );
}
