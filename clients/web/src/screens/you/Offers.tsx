/** What keeps a player in a slow game: a recovery code, and being told of their turn. */
import { useSignal } from "@preact/signals";
import { useAction } from "../../state/action";
import { pushState, switchPush } from "../../state/push";
import { client } from "../../state/service";
import { preference } from "../../state/storage";
import { ask } from "../../ui/Question";
import { download } from "../../ui/share";
import { Sheet } from "../../ui/Sheet";
import { t } from "../../words/t";
import { useProfile } from "./profile";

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
  const { data: profile, reload } = useProfile();
  const [run] = useAction();
  const code = useSignal("");
  const hasOne = profile?.has_recovery_code;
  const make = async () => {
    if (hasOne && !(await ask({ action: t("recovery.renew"), consequence: t("recovery.voids") })))
      return;
    code.value = (await client.send("post", "/v1/me/recovery-code", {})).code;
  };
  const close = () => {
    code.value = "";
    reload();
  };
  if (code.value) {
    const file = `${t("recovery.keep")}\n${code.value}\n${location.origin}${location.pathname}#/link\n`;
    return (
      <Sheet title={t("recovery")} onClose={close}>
        <p class="code">{code.value}</p>
        <p>{t("recovery.keep")}</p>
        <div class="buttons">
          <button onClick={() => download(t("recovery"), "txt", file)}>{t("recovery.save")}</button>
          <button class="primary" onClick={close}>
            {t("recovery.done")}
          </button>
        </div>
      </Sheet>
    );
  }
  if (!profile?.is_guest || (isOffer && (hasOne || declined.value.includes("recovery"))))
    return null;
  return (
    <section class="card">
      <h2>{t("recovery.title")}</h2>
      <p class="note">{t(hasOne ? "recovery.has" : "recovery.why")}</p>
      <div class="buttons">
        {isOffer && <NotNow offer="recovery" />}
        <button onClick={() => run(make)}>{t(hasOne ? "recovery.renew" : "recovery.make")}</button>
      </div>
    </section>
  );
}

export function Notifications({ isOffer }: Props) {
  const [run] = useAction();
  const state = pushState.value;
  const isWorthOffering = state === "off" || state === "needs_home_screen";
  if (isOffer && (!isWorthOffering || declined.value.includes("push"))) return null;
  return (
    <section class="card">
      <h2>{t("push.title")}</h2>
      <p class="note">{t(`push.${state}`)}</p>
      <div class="buttons">
        {isOffer && <NotNow offer="push" />}
        {(state === "on" || state === "off") && (
          <button onClick={() => run(() => switchPush(state === "off"))}>
            {t(`push.${state}.switch`)}
          </button>
        )}
      </div>
    </section>
  );
}
