/** Blocking and reporting. */
import { Act } from "../../ui/Act";
import { Loaded } from "../../ui/Loaded";
import { Mark } from "../../ui/Mark";
import { nameOf } from "../../words/names";
import { t } from "../../words/t";
import { block, report, unblock, useBlocks, useIsBlocked } from "./ctrl";

export function Report(subject: Parameters<typeof report>[0]) {
  return (
    <Act class="danger" does={() => report(subject)}>
      {t("report")}
    </Act>
  );
}

export function Block({ player_id }: { player_id: string }) {
  const isBlocked = useIsBlocked(player_id);
  return (
    <Act class="danger" does={() => (isBlocked ? unblock : block)(player_id)}>
      {t(isBlocked ? "block.undo" : "block")}
    </Act>
  );
}

export function Blocked() {
  const blocks = useBlocks();
  if (!blocks.data?.items.length) return null;
  return (
    <>
      <h2>{t("block.list")}</h2>
      <Loaded read={blocks}>
        {({ items, names }) => (
          <ul class="rows">
            {items.map(({ player_id }) => (
              <li key={player_id}>
                <div>
                  <strong class="grow">
                    <Mark id={player_id} />
                    {nameOf(player_id, names)}
                  </strong>
                  <Act about={nameOf(player_id, names)} does={() => unblock(player_id)}>
                    {t("block.undo")}
                  </Act>
                </div>
              </li>
            ))}
          </ul>
        )}
      </Loaded>
    </>
  );
}
