/** The address that is told of a player's turns, and that lets them back in. */
import { useConfig } from "../../state/config";
import { pushState } from "../../state/push";
import { Act, Form } from "../../ui/Act";
import { Text, useDraft } from "../../ui/fields";
import { Screen } from "../../ui/Screen";
import { t } from "../../words/t";
import {
  removeAddress,
  setAddress,
  useCodeByMail,
  useEmail,
  useMailLink,
  type MailLink,
} from "./address";
import { Notifications } from "./Offers";

function AddressForm({ label, does }: { label: string; does: (address: string) => unknown }) {
  const [draft, field] = useDraft({ address: "" });
  return (
    <Form onSubmit={() => does(draft.address)}>
      <Text label={t("email.address")} most={254} inputMode="email" {...field("address")} />
      <button>{label}</button>
    </Form>
  );
}

export function Email() {
  const [isOn, own] = [useConfig().data?.email, useEmail()];
  // One that was given while mail was on can still be removed.
  if (!own || !(isOn || own.address)) return null;
  const { address, pending_address, notices } = own;
  return (
    <section class="card">
      <h2>{t("email.title")}</h2>
      <p class="note">
        {address ? t(notices ? "email.on" : "email.stopped", { address }) : t("email.why")}
      </p>
      {pending_address && <p role="status">{t("email.pending", { address: pending_address })}</p>}
      {isOn && address && !notices && (
        <Act does={() => setAddress(address)}>{t("email.resume")}</Act>
      )}
      {isOn && <AddressForm label={t(address ? "email.change" : "email.set")} does={setAddress} />}
      {(address || pending_address) && <Act does={removeAddress}>{t("email.remove")}</Act>}
    </section>
  );
}

/** For an entrant whom nothing would tell of their turn. No mail tells of a short one. */
export function Untold({ isSlow }: { isSlow: boolean }) {
  const own = useEmail();
  if (!own || (isSlow && own.notices) || pushState.value === "on") return null;
  return (
    <details>
      <summary class="warning">{t("email.untold")}</summary>
      <div class="stack">
        <Notifications />
        {isSlow && <Email />}
      </div>
    </details>
  );
}

export function MailMeACode() {
  const { isSent, mail } = useCodeByMail();
  if (!useConfig().data?.email) return null;
  return (
    <section class="card">
      <p role="status">{t(isSent ? "email.code.sent" : "email.code.why")}</p>
      <AddressForm label={t("email.code")} does={mail} />
    </section>
  );
}

/** A mail scanner opens every link, so nothing happens here before a tap. */
export function FromAMail({ what, token }: MailLink) {
  const { isDone, follow } = useMailLink({ what, token });
  return (
    <Screen title={t("email.title")} back="">
      <p role="status">{t(`email.${what}.${isDone ? "done" : "means"}`)}</p>
      {isDone ? (
        <a class="button primary" href="#/">
          {t("lost.home")}
        </a>
      ) : (
        <Act class="primary" does={follow}>
          {t(`email.${what}`)}
        </Act>
      )}
    </Screen>
  );
}
