/** What keeps a player in a slow game: a recovery code, and being told of their turn. */
import { download } from "../../device/download";
import { linkTo } from "../../device/router";
import { preference } from "../../device/storage";
import { pushState, switchPush } from "../../state/push";
import { Act } from "../../ui/Act";
import { Sheet } from "../../ui/Sheet";
import { t } from "../../words/t";
import { useEmail } from "./address";
import { useRecoveryCode } from "./ctrl";

const declined = preference<string[]>("declined offers", []);

interface Props {
  /** Whether it is put forward unasked, and so can be turned down. */
  isOffer?: boolean;
}

function NotNow({ offer }: { offer: string }) {
  return (
    <button onClick={() => (declined.value = [...declined.value, offer])}>{t("not_now")}</button>
  );
}

export function RecoveryCode({ isOffer }: Props) {
  const { profile, code, isInForce, make, putInForce, keep, discard } = useRecoveryCode();
  const hasAddress = Boolean(useEmail()?.address);
  const hasOne = profile?.has_recovery_code;
  if (code) {
    const file = `${t("recovery.keep")}\n${code}\n${linkTo("link")}\n`;
    return (
      <Sheet title={t("recovery")} onClose={discard} staysOnTap>
        <p class="code" onCopy={() => putInForce().catch(() => {})}>
          {code}
        </p>
        <p>{t("recovery.keep")}</p>
        <p class="note">{t(isInForce ? "recovery.kept" : "recovery.pending")}</p>
        <Act does={() => putInForce().then(() => download(t("recovery"), "txt", file))}>
          {t("recovery.save")}
        </Act>
        <div class="buttons">
          {!isInForce && <button onClick={discard}>{t("not_now")}</button>}
          <Act class="primary" does={keep}>
            {t("recovery.done")}
          </Act>
        </div>
      </Sheet>
    );
  }
  if (
    !profile?.is_guest ||
    (isOffer && (hasOne || hasAddress || declined.value.includes("recovery")))
  )
    return null;
  return (
    <section class="card">
      <h2>{t("recovery.title")}</h2>
      <p class="note">
        {t(hasOne ? "recovery.has" : hasAddress ? "recovery.too" : "recovery.why")}
      </p>
      <div class="buttons">
        {isOffer && <NotNow offer="recovery" />}
        <Act does={make}>{t(hasOne ? "recovery.renew" : "recovery.make")}</Act>
      </div>
    </section>
  );
}

export const isPushOffered = () =>
  ["off", "needs_home_screen"].includes(pushState.value) && !declined.value.includes("push");

export function Notifications({ isOffer }: Props) {
  const state = pushState.value;
  if (isOffer && !isPushOffered()) return null;
  return (
    <section class="card">
      <h2>{t("push.title")}</h2>
      <p class="note">{t(`push.${state}`)}</p>
      <div class="buttons">
        {isOffer && <NotNow offer="push" />}
        {(state === "on" || state === "off") && (
          <Act does={() => switchPush(state === "off")}>{t(`push.${state}.switch`)}</Act>
        )}
      </div>
    </section>
  );
}
