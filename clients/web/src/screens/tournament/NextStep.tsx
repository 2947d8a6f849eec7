/** The top of a tournament's page: where the viewer stands, and what they are to do. */
import { takeIntentToJoin } from "../../state/intent";
import { me } from "../../state/service";
import { Act } from "../../ui/Act";
import { Outdated } from "../../ui/Loaded";
import { Trophy } from "../../ui/Trophy";
import { t } from "../../words/t";
import { dateAndTime } from "../../words/time";
import { SignIn } from "../welcome/Welcome";
import type { Cup } from "./ctrl";
import { claim, join, useJoining } from "./entry";
import { awaitedName, nextStep, obstacle } from "./standing";
import { start } from "./start";

const MOST_AWAITED = 3;

export function NextStep({ cup, code: inLink }: Cup & { code: string | undefined }) {
  const [title, detail] = nextStep(cup);
  const { code, read, joining } = useJoining(cup, inLink);
  const own = cup.me;
  const isOutside = cup.status === "registering" && (!own || own.state === "withdrawn");
  const barred = isOutside && joining?.refusal && obstacle(joining, cup);
  const mayJoin = isOutside && joining && !barred;
  const champion = own?.state !== "removed" && cup.winner_id;
  const isGood = own?.match_id ?? own?.state === "champion";
  return (
    <>
      <section class={["prompt", isGood && "mine", champion && "moment"].filter(Boolean).join(" ")}>
        {champion && <Trophy winner={champion} isOwn={champion === me.value} />}
        <h2 aria-live="polite">{title}</h2>
        <p>{detail}</p>
        {own?.awaits.slice(0, MOST_AWAITED).map((slot) => (
          <p key={slot.slot}>
            {slot.match_id ? (
              <a class="name" href={`#/m/${slot.match_id}`}>
                {awaitedName(slot, cup)}
              </a>
            ) : (
              awaitedName(slot, cup)
            )}
          </p>
        ))}
        {cup.resumes_at && (
          <p class="warning">{t("cup.paused", { time: dateAndTime(cup.resumes_at) })}</p>
        )}
        {cup.status === "registering" && !barred && joining?.roster_name && (
          <p>{t("cup.roster_name", { name: joining.roster_name })}</p>
        )}
        {mayJoin && joining.takes_over && <p class="warning">{t("cup.takes_over")}</p>}
        {mayJoin && joining.leaves_points && <p class="warning">{t("cup.leaves_points")}</p>}
        {barred && (
          <p>
            {cup.series_id && !me.value && `${t("cup.member_signs_in")} `}
            {barred}
          </p>
        )}
        {isOutside && !joining && <Outdated read={read} />}
        <div class="buttons">
          {own?.match_id && (
            <a class="button primary" href={`#/m/${own.match_id}`}>
              {t("cup.open_match")}
            </a>
          )}
          {mayJoin && me.value && (
            <Act class="primary" does={() => join(cup, code)} isDue={takeIntentToJoin}>
              {t("cup.join")}
            </Act>
          )}
          {own?.state === "entered" && joining?.claims_row && (
            <Act does={() => claim(cup, code, joining.takes_over)}>{t("cup.claim")}</Act>
          )}
          {cup.actions.includes("start") && <Act does={() => start(cup)}>{t("cup.start")}</Act>}
        </div>
      </section>
      {isOutside && joining && !me.value && (
        <SignIn
          why={mayJoin ? t("cup.sign_in") : undefined}
          joins={t("cup.join")}
          onlyReturning={!mayJoin}
        />
      )}
    </>
  );
}
